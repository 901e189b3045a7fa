import json
import re
import subprocess
import sys
from pathlib import Path

import pytest


def test_the_demo_runs_through_the_nodes(tmp_path):
    pytest.importorskip("rclpy", reason="ROS 2 is not installed")
    command = [sys.executable, "-m", "reactive_nav", "demo", "--laps", "0.4", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["through_ros"]
    assert [(p["contacts"], p["distance"] > 1) for p in result["policies"]] == [(0, True)] * 7
    page = (tmp_path / "demo/report.html").read_text()
    assert page.count('src="data:image/') == page.count("src=") == 4
    assert "not finite" not in page


def test_the_manual_lists_every_topic_and_service_of_the_running_nodes(rig, tmp_path):
    from test.support.rig import wait_until

    rig.launch(sim="true", robot="neato", record=tmp_path)
    for text in ("Policy", "Recording into", "driving"):
        rig.logged(text, 120)
    services = ("guard/enable", "recorder/stop", "simulator/get_parameters")
    awaited = {f"{rig.namespace}/{service}" for service in services}
    wait_until(lambda: awaited <= dict(rig.node.get_service_names_and_types()).keys())
    found = rig.node.get_topic_names_and_types() + rig.node.get_service_names_and_types()
    ours = {
        name.removeprefix(f"{rig.namespace}/")
        for name, _ in found
        if name.startswith(rig.namespace)
    }
    ours = {
        name
        for name in ours
        if not re.search("parameter|type_description|clock|tf_static|bump", name)
    }
    manual = (Path(__file__).parents[3] / "docs/reference.md").read_text()
    assert len(ours) > 10
    assert [name for name in ours if f"`{name}`" not in manual] == []


@pytest.fixture
def included(monkeypatch):
    """Carries out a launch file as an including one would, and gives the graph that it starts."""
    pytest.importorskip("launch_ros", reason="launch_ros is not installed")
    from launch.actions import IncludeLaunchDescription
    from launch.launch_description_sources import PythonLaunchDescriptionSource
    from launch.utilities import visit_all_entities_and_collect_futures

    from launch import LaunchContext
    from reactive_nav.nodes import launching

    def include(name, passed, around):
        started = {}
        monkeypatch.setattr(launching.Node, "execute", lambda *_: None)
        describe = launching.describe
        monkeypatch.setattr(launching, "describe", lambda *a: started.setdefault(0, describe(*a)))
        context = LaunchContext()
        context.launch_configurations.update(around)
        path = Path(__file__).parents[3] / "launch" / f"{name}.launch.py"
        source = PythonLaunchDescriptionSource(str(path))
        action = IncludeLaunchDescription(source, launch_arguments=passed.items())
        visit_all_entities_and_collect_futures(action, context)
        assert set(context.launch_configurations) == {*passed, *around}
        return started[0]

    return include


@pytest.mark.parametrize("name", ["wall_follow", "hierarchy_nav"])
def test_the_launch_files_describe_the_nodes(included, name):
    graph = included(name, {"sim": "true"}, {"ros_namespace": "/two"})
    assert (graph.namespace, len(graph.nodes)) == ("/two/sim", 3)


@pytest.mark.parametrize(("passed", "starts"), [({}, False), ({"autostart": "true"}, True)])
def test_an_including_files_own_autostart_does_not_set_the_robot_going(included, passed, starts):
    graph = included("wall_follow", passed, {"autostart": "true"})
    assert graph.nodes["guard"]["autostart"] == starts
