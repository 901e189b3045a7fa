import importlib.util
import json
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
    assert [(p["contacts"], p["distance"] > 1) for p in result["policies"]] == [(0, True)] * 6
    page = (tmp_path / "demo/report.html").read_text()
    assert page.count('src="data:image/') == page.count("src=") == 4


@pytest.mark.parametrize("name", ["wall_follow", "hierarchy_nav"])
def test_the_launch_files_describe_the_nodes(name):
    pytest.importorskip("launch_ros", reason="launch_ros is not installed")
    from launch import LaunchContext

    path = Path(__file__).parents[3] / "launch" / f"{name}.launch.py"
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    context = LaunchContext()
    context.launch_configurations["sim"] = "true"
    *arguments, nodes = module.generate_launch_description().entities
    for argument in arguments:
        argument.execute(context)
    assert len(nodes.execute(context)) == 3
