"""One freeze in a hundred catches a lock in shared memory. That is too few to test by freezing,
so benchmarks/freezes.py does that, and these tests look at what the nodes have open."""

import os
from pathlib import Path

import pytest

pytest.importorskip("rclpy", reason="ROS 2 is not installed")

BURGER = "turtlebot3_burger"
ANY_ADDRESS = "00000000"


def open_files(pid):
    return [str(file.resolve()) for file in Path(f"/proc/{pid}/fd").iterdir()]


def uses_shared_memory(pid):
    return any(file.startswith("/dev/shm/") for file in open_files(pid))


def sockets(pid):
    """The address, in hexadecimal, and the port of each UDP socket."""
    rows = [line.split() for line in Path("/proc/net/udp").read_text().splitlines()[1:]]
    own = {file.rsplit("/", 1)[-1] for file in open_files(pid)}
    return [(row[1][:8], int(row[1][9:], 16)) for row in rows if f"socket:[{row[9]}]" in own]


@pytest.mark.parametrize("loopback_alone", [False, True], ids=["range", "localhost only"])
def test_the_nodes_use_no_shared_memory_and_stay_on_this_machine(
    turtlebot, loopback_alone, tmp_path, monkeypatch
):
    if loopback_alone:
        monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    turtlebot.launch(robot=BURGER, record=tmp_path)
    turtlebot.logged("Recording into")
    turtlebot.moving()
    pids = turtlebot.pids().values()
    assert [uses_shared_memory(pid) for pid in pids] == [False] * 3
    addresses, ports = zip(*(socket for pid in pids for socket in sockets(pid)), strict=True)
    if "ROS_LOCALHOST_ONLY" in os.environ:
        assert ANY_ADDRESS not in addresses
    else:
        multicast = 7400 + 250 * int(os.environ["ROS_DOMAIN_ID"])
        assert multicast not in ports
    assert "PROFILES_FILE" not in turtlebot.log


def test_a_profile_of_the_users_stands_and_its_risk_is_named(turtlebot, tmp_path, monkeypatch):
    (tmp_path / "own.xml").write_text("<profiles/>")
    monkeypatch.setenv("FASTRTPS_DEFAULT_PROFILES_FILE", str(tmp_path / "own.xml"))
    turtlebot.launch(robot=BURGER)
    turtlebot.logged("a frozen process can delay a stop")
    turtlebot.moving()
    assert uses_shared_memory(turtlebot.pids()["guard"])


def test_a_static_peer_without_an_address_is_named(rig, monkeypatch):
    monkeypatch.delenv("ROS_LOCALHOST_ONLY", raising=False)
    monkeypatch.setenv("ROS_STATIC_PEERS", "127.0.0.1;robot..local")
    rig.launch()
    assert rig.process.wait(20) == 1
    assert "ROS_STATIC_PEERS: 'robot..local' has no IPv4 address" in rig.log
