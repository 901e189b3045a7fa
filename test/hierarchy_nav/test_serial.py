import socket
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchy_nav.khepera.link import Link, LinkError
from hierarchy_nav.khepera.odometry import Odometry
from hierarchy_nav.khepera.protocol import MODELS, model_of, numbers_in
from test.support.khepera import emulated


def connect(link):
    for _ in range(50):
        try:
            return link.connect()
        except LinkError:
            time.sleep(0.02)
    pytest.fail("it never connected")


@pytest.mark.parametrize(("profile", "robot"), [("khepera", "khepera4"), ("khepera4", "khepera")])
def test_the_wrong_model_gets_no_command_that_differs_and_never_moves(tmp_path, profile, robot):
    with emulated(robot, tmp_path) as emulator:
        link = Link(str(emulator.port), MODELS[profile])
        with pytest.raises(LinkError, match=f"the robot is a {MODELS[robot].name}"):
            link.connect()
        with pytest.raises(LinkError, match="not confirmed"):
            link.counters()
        link.set_speeds(0.04, 0.04)
        link.close()
    assert set(emulator.heard) == {"B", "D,0,0"}


@pytest.mark.parametrize("fault", ["garbled", "late", "silent", "reboot"])
def test_a_spoilt_reply_is_never_taken_for_data_and_the_model_is_confirmed_again(tmp_path, fault):
    with emulated("khepera", tmp_path) as emulator:
        link = Link(str(emulator.port), MODELS["khepera"])
        connect(link)
        emulator.faults.append(fault)
        with pytest.raises(LinkError):
            link.proximities()
        assert not link.confirmed
        connect(link)
        assert link.counters() == (0, 0)
        assert max(link.proximities()) < 40
        link.close()


def test_speeds_finer_than_a_unit_come_out_right_on_average(tmp_path):
    with emulated("khepera", tmp_path) as emulator:
        link = Link(str(emulator.port), MODELS["khepera"])
        connect(link)
        for _ in range(8):
            link.set_speeds(0.002, -0.01)
        link.close()
    sent = [
        list(map(int, command.split(",")[1:])) for command in emulator.heard if command[0] == "D"
    ]
    assert [sum(wheel) for wheel in zip(*sent, strict=True)] == [2, -10]


def test_a_pyserial_url_works_and_a_khepera_iii_is_refused():
    replies = {b"B\r": b"b,1.0,2.0\n", b"N\r": b"n" + b",7" * 12 + b"\n"}
    with socket.create_server(("127.0.0.1", 0)) as server:

        def serve():
            with server.accept()[0] as peer:
                while request := peer.recv(99):
                    peer.sendall(replies.get(request, b"d\n"))

        (thread := threading.Thread(target=serve)).start()
        link = Link(f"socket://127.0.0.1:{server.getsockname()[1]}", MODELS["khepera"])
        with pytest.raises(LinkError, match="garbled reply to N"):
            link.connect()
        link.close()
        thread.join()


@given(st.binary(max_size=40) | st.text("nb,-0123456789 .\r\n", max_size=20).map(str.encode))
def test_any_bytes_parse_to_the_right_count_or_to_nothing(line):
    numbers = numbers_in(b"n" + line, "N", 2)
    assert numbers is None or (len(numbers) == 2 and line.endswith(b"\n"))
    assert model_of(line) is None or line.strip().startswith(b"b,")


def test_odometry_follows_the_wheels_and_ignores_a_jump():
    odometry = Odometry(track=0.05)
    odometry.update(0, 0, 0)
    assert odometry.update(0.04, 0.04, 1) == pytest.approx((0.04, 0, 0, 0.04, 0))
    assert odometry.update(-99, -99, 1.1)[:3] == pytest.approx((0.04, 0, 0))
    assert odometry.update(-99.01, -98.99, 2.1) == pytest.approx((0.04, 0, 0.4, 0, 0.4))


def test_opening_the_port_stops_the_wheels_first_and_shuts_a_second_driver_out(tmp_path):
    with emulated("khepera", tmp_path) as emulator:
        first, second = (Link(str(emulator.port), MODELS["khepera"]) for _ in range(2))
        connect(first)
        with pytest.raises(LinkError, match="cannot open the port"):
            second.connect()
        first.close()
    assert emulator.heard[0] == "D,0,0"
