import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reactive_core.files import bundled
from reactive_nav.demo import story
from reactive_nav.nodes.graph import describe

ROOT = Path(__file__).parents[2]


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        ).stdout.split()
    )


def test_help_loads_nothing_heavy():
    assert not {"numpy", "rich", "pydantic"} & imported_by(
        "from reactive_nav.cli.main import parser; parser()"
    )


def test_the_control_nodes_load_only_what_rosdep_provides():
    pytest.importorskip("rclpy", reason="ROS 2 is not installed")
    loaded = imported_by(
        "from reactive_nav.nodes import controller, guard, khepera_driver\n"
        "for name in 'esn', 'svm', 'pilot', 'pid': controller.load_policy(name)\n"
        "controller.load_policy('hierarchy_grown', 'khepera')"
    )
    assert not {"numba", "scipy", "pandas", "shapely", "sklearn", "mcap", "rosbags"} & loaded


def test_without_ros_the_demo_runs_in_one_process_and_says_so(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(story, "find_spec", lambda name: None)
    code, out, _ = cli.text("demo", "--laps", 0.5, "--out", "shown")
    assert code == 0
    assert "rclpy is not installed" in out
    assert all(name in out for name in ("rule", "lp_stm", "mlp", "elman", "hierarchy_grown"))
    assert "rclpy is not installed" in (tmp_path / "shown/report.html").read_text()


def test_the_wall_following_reproduction(cli, tmp_path):
    result = cli.ok("reproduce", "wall-following", "--seeds", 1)
    page = (tmp_path / result["report"]).read_text()
    assert result["paper_accuracy"]["MLP(2,6,4)"] > 0.95
    assert all(
        text in page
        for text in ("97.59%", "UCI Machine Learning Repository", "repeating the last label")
    )
    worst = {r["policy"]: r["accuracy"] for r in result["memory"] if r["dropout"] == 0.75}
    assert worst["MLP, 4 lags"] > worst["MLP, no memory"] + 0.03


def test_the_hierarchy_reproduction(cli):
    added, new_only, everything, _ = cli.ok("reproduce", "hierarchy", "--seeds", 1)["growth"]
    assert added["old_error"] == 0 < everything["old_error"] < new_only["old_error"]
    assert added["new_error"] < 0.5


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.stem)
def test_the_examples_run(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(example), run_name="__main__")
    assert capsys.readouterr().out.count(" 0 contacts") == 2


def test_users_text_stays_text(cli, tmp_path):
    name = "=<script>$x^$[red].json"
    shutil.copy(bundled("policies/scitos_g5")["mlp"], tmp_path / name)
    _, out, _ = cli.text("simulate", name, "--seconds", 5, "--report", "r.html", "--trace", "t.csv")
    assert name in out
    assert "<script>" not in (tmp_path / "r.html").read_text()
    assert (tmp_path / "t.csv").read_text().splitlines()[1].startswith("./=")


def test_an_output_may_not_replace_an_input(cli, lab_log):
    shutil.copy(lab_log, "log.csv")
    assert "is also an input" in cli.refused(
        "train", "log.csv", "--model", "lp", "--out", "./log.csv"
    )


def test_simulation_is_kept_apart_from_hardware_which_starts_stopped_and_slow():
    simulated, real = describe("wall_follow", {"sim": "true"}), describe("wall_follow", {})
    assert (simulated.namespace, list(simulated.nodes)) == (
        "/sim",
        ["controller", "guard", "simulator"],
    )
    assert (real.namespace, list(real.nodes)) == ("/", ["controller", "guard"])
    assert [graph.nodes["guard"]["autostart"] for graph in (simulated, real)] == [True, False]
    assert real.nodes["guard"]["max_speed"] == 0.2


@pytest.mark.parametrize(
    "key", ["/**", "controller", "/**/controller", "/one/controller", "one:\n controller"]
)
def test_a_parameter_file_applies_under_a_namespace_however_it_names_the_node(tmp_path, key):
    (file := tmp_path / "p.yaml").write_text(
        f"{key}:\n  ros__parameters:\n    policy: elman\n    robot: neato\n"
    )
    nodes = describe("wall_follow", {"namespace": "one", "params_file": str(file)}).nodes
    assert (nodes["controller"]["policy"], nodes["guard"]["robot"]) == ("elman", "neato")


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("polcy:=mlp", "did you mean 'policy'"),
        ("sim=true", "name:=value"),
        ("sim:=maybe", "true or false"),
        ("max_speed:=-1", "from 0.001 to 10"),
        ("namespace:=a b", "not a valid ROS name"),
        ("params_file:=typo.yaml", "did you mean 'max_speed'"),
    ],
)
def test_a_bad_launch_argument_starts_nothing(cli, tmp_path, argument, cause):
    (tmp_path / "typo.yaml").write_text("guard:\n  ros__parameters:\n    max_sped: 0.1\n")
    assert cause in cli.refused("run", "wall_follow", argument)


@pytest.mark.parametrize(
    ("arguments", "namespace"),
    [
        ({}, "/two"),
        ({"sim": "true"}, "/two/sim"),
        ({"namespace": "a"}, "/two/a"),
        ({"namespace": "/a"}, "/a"),
    ],
)
def test_a_pushed_namespace_holds(arguments, namespace):
    assert describe("wall_follow", arguments, within="/two").namespace == namespace


def test_a_near_miss_of_a_name_gets_the_right_hint(cli, tmp_path, lab_log):
    shutil.copy(bundled("policies/khepera")["hierarchy"], "mine.json")
    shutil.copy(lab_log, "log.csv")
    assert "did you mean 'mine.json'" in cli.refused("simulate", "mine")
    assert "give the robot khepera" in cli.refused("simulate", "mine.json")
    assert "'turtlebot3_burger'" in cli.refused("simulate", "rule", "--robot", "turtlebot3")
    assert "name the tables to read, of log.csv" in cli.refused("inspect", tmp_path)
    assert cli.ok("simulate", "Elman", "--robot", "Neato", "--world", "Lab", "--episodes", 1)


def test_a_package_that_rosdep_lacks_is_named(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "zstandard", None)
    monkeypatch.delitem(sys.modules, "reactive_core.bags.bag", raising=False)
    said = cli.refused("import", tmp_path, "--robot", "neato", "--out", "log.csv")
    assert "this needs zstandard: pip install" in said
