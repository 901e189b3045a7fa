"""Files as each release stored them. They are frozen: a later release must still open them."""

import json
from pathlib import Path

import numpy as np
import pytest

import reactive_nav

VERSIONS = [path for path in Path(__file__).parent.iterdir() if path.name.isdigit()]


@pytest.mark.parametrize(
    "path", [p for v in VERSIONS for p in v.glob("policies/*")], ids=lambda p: p.stem
)
def test_a_stored_policy_gives_the_same_commands(path):
    folder = path.parents[1]
    robot = reactive_nav.load_robot(folder / f"{json.loads(path.read_text())['robot']}.yaml")
    policy = reactive_nav.load_policy(path, robot)
    wave = np.sin(np.arange(12 * len(robot.names)) ** 2).reshape(12, -1)
    ranges, state = robot.wall_distance * (1.3 + wave), policy.fresh_state()
    commands = [policy.step(policy.params, row, 0.02, 0.0, state)[:2] for row in ranges]
    assert np.array(commands) == pytest.approx(
        np.array(json.loads((folder / "commands.json").read_text())[path.stem]), abs=1e-6
    )


@pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)
def test_a_stored_recording_and_room_open_whole(folder):
    pytest.importorskip("zstandard", reason="the bag libraries are not installed")
    robot = reactive_nav.load_robot(folder / "scitos_g5.yaml")
    table = reactive_nav.load_data(folder / "recording", robot=robot)
    bag = reactive_nav.load_data(folder / "recording", robot=robot, labels="rule")
    assert len(table) == 6
    assert (table.ranges.tolist(), table.labels.tolist()) == (
        bag.ranges.tolist(),
        bag.labels.tolist(),
    )
    assert (
        reactive_nav.simulate("rule", robot, folder / "lab.yaml", seconds=9).scores[0]["distance"]
        > 1
    )
