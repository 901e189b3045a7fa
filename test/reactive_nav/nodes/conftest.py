from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests with deadlines run one after another, so that they do not compete for the cores."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.xdist_group("ros"))


@pytest.fixture
def new_rig(tmp_path):
    pytest.importorskip("rclpy", reason="ROS 2 is not installed")
    from reactive_nav.nodes.transport import NEW_PROFILE, OLD_PROFILE
    from test.support.rig import Rig

    def make():
        with pytest.MonkeyPatch.context() as patch:  # for the rig, and not the nodes that it starts
            for name in (OLD_PROFILE, NEW_PROFILE):
                patch.setenv(name, str(Path(__file__).parents[2] / "support/quick_discovery.xml"))
            rigs.append(Rig(tmp_path))
        return rigs[-1]

    rigs = []
    yield make
    for rig in rigs:
        rig.close()
        assert not rig.process or "Traceback" not in rig.log, rig.log


@pytest.fixture
def rig(new_rig):
    return new_rig()


@pytest.fixture
def turtlebot(rig):
    """A TurtleBot3 beside a wall, with nothing launched yet."""
    rig.base()
    rig.laser()
    return rig
