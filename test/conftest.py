import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import HealthCheck, settings

from reactive_core.files import config_folder
from reactive_nav.cli.main import main

# Every process of a test run stays on loopback, in a domain of its own.
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ["ROS_DOMAIN_ID"] = str(1 + os.getpid() % 100)
if os.environ.get("ROS_DISTRO") == "humble":
    os.environ["ROS_LOCALHOST_ONLY"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def give_way_to_the_node_tests(request):
    """They have deadlines, and another worker runs them meanwhile."""
    if "PYTEST_XDIST_WORKER" in os.environ and not request.node.get_closest_marker("xdist_group"):
        os.nice(19)


@pytest.fixture(scope="session")
def public_data():
    """Other people's logs, maps, mazes and bags. See CONTRIBUTING.md."""
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("REACTIVE_NAV_DATA", default))
    if not folder.is_dir():
        pytest.skip("the public data is not here; set REACTIVE_NAV_DATA")
    return folder


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `reactive-nav` in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def text(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    def ok(*arguments):
        code, out, err = text(*arguments, "--json")
        assert code == 0, err
        return json.loads(out)

    def refused(*arguments):
        before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*") if path.is_file()}
        code, out, err = text(*arguments)
        assert (code, out) == (1, "")
        assert before == {p: p.stat().st_mtime_ns for p in tmp_path.rglob("*") if p.is_file()}
        return err.splitlines()[-1]

    return SimpleNamespace(ok=ok, refused=refused, text=text)


@pytest.fixture
def profile(tmp_path):
    """Writes a bundled profile with changes, which are merged into its sections."""

    def write(base, **changes):
        content = yaml.safe_load((config_folder() / "robots" / f"{base}.yaml").read_text())
        for key, value in changes.items():
            merge = value and isinstance(value, dict) and key in content
            content[key] = content[key] | value if merge else value
        path = tmp_path / f"profile_{len(list(tmp_path.glob('profile_*')))}.yaml"
        path.write_text(yaml.safe_dump(content))
        return str(path)

    return write


@pytest.fixture(scope="session")
def lab_log(tmp_path_factory):
    """The rule's drive round the lab, as a table."""
    import reactive_nav

    path = tmp_path_factory.mktemp("log") / "lab.csv"
    reactive_nav.simulate("rule", seconds=150, episodes=4, record=True).write_record(path)
    return path


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Installs examples/own_controller.py as a plug-in, and gives its name."""
    info = tmp_path / "site" / "own_controller-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: own_controller\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[reactive_nav.policies]\ncautious = own_controller:cautious\n"
    )
    for folder in (info.parent, Path(__file__).parents[1] / "examples"):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return "cautious"
