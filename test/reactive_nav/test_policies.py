import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reactive_nav
from reactive_core.decider import Decider
from reactive_core.files import bundled
from reactive_core.sim.episode import ASKED_V, ASKED_W

EVERY = [(robot, name) for robot in bundled("robots") for name in bundled(f"policies/{robot}")]
KINDS = [(r, n) for r, n in EVERY if r in ("scitos_g5", "khepera")] + [
    ("scitos_g5", "rule"),
    ("scitos_g5_laser", "pilot"),
]


@pytest.mark.parametrize("robot", bundled("robots"))
def test_every_bundled_policy_drives_its_robot(robot):
    names = list(bundled(f"policies/{robot}"))
    top = reactive_nav.load_robot(robot).drive.max_speed
    assert len(names) in (2, 10)
    for scores in reactive_nav.simulate(names, robot, seconds=200, episodes=4).scores:
        assert scores["contacts"] == 0, scores["policy"]
        assert scores["distance"] > 0.15 * top * 800, scores["policy"]
        assert scores["cells_visited"] or scores["pace"] > 0.12 * top, scores["policy"]


@pytest.mark.parametrize(("robot", "name"), KINDS)
def test_the_node_logic_the_replay_and_the_simulator_give_the_same_commands(robot, name):
    policy = reactive_nav.load_policy(name, robot)
    data = reactive_nav.simulate(policy, robot, seconds=20, episodes=2, record=True)
    simulated = np.vstack(
        [episode.log[:, [ASKED_V, ASKED_W]] for episode in data.trials[0][0].episodes]
    )
    data = data.dataset()
    replayed, _ = policy.replay(data.ranges, data.episode, data.velocities, data.period)
    decider = Decider(policy, data.robot.period)
    live = [
        decider.decide(r, t, *speeds)[:2]
        for r, t, speeds in zip(data.ranges, data.time, data.velocities, strict=True)
    ]
    assert replayed.tolist() == simulated.tolist()
    assert np.array(live) == pytest.approx(simulated, abs=1e-9)


@pytest.mark.parametrize("sensor_rate", [3, 9, 10, 40])
def test_memory_advances_at_the_policys_rate_whatever_the_sensors(sensor_rate):
    def count(params, ranges, v, w, state):
        state[0] += 1
        return state[0], 0.0, -1

    decider = Decider(reactive_nav.Policy(count, state_size=1, rate=9), 1 / 9)
    counts = [
        decider.decide(np.ones(24), tick / sensor_rate, 0, 0)[0]
        for tick in range(10 * sensor_rate + 1)
    ]
    assert counts[-1] == pytest.approx(91, abs=1)
    assert decider.decide(np.ones(24), 10.6, 0, 0)[0] == 1  # a gap clears it
    assert decider.decide(np.ones(24), 0.0, 0, 0)[0] == 1  # and so does a jump back


def places(tree, path=()):
    yield path
    if isinstance(tree, dict | list):
        for key in list(tree if isinstance(tree, dict) else range(len(tree)))[
            : 99 if isinstance(tree, dict) else 2
        ]:
            yield from places(tree[key], (*path, key))


JUNK = st.sampled_from(
    [
        None,
        "x",
        -1,
        0,
        7,
        1e308,
        float("nan"),
        [],
        [[]],
        [1],
        [[1, 2], [3]],
        {},
        True,
        ["s1"],
        10**400,
    ]
)


@pytest.mark.parametrize(
    ("robot", "name"),
    [k for k in KINDS if k[1] in ("elman", "me", "svm", "pid", "rule_tuned", "hierarchy_grown")]
    + [("scitos_g5", "pilot")],
)
@settings(max_examples=60)
@given(data=st.data())
def test_a_mangled_policy_file_is_refused_or_safe_to_run(tmp_path, robot, name, data):
    content = json.loads(bundled(f"policies/{robot}")[name].read_text())
    *parents, last = data.draw(st.sampled_from(list(places(content))[1:]))
    holder = content
    for key in parents:
        holder = holder[key]
    holder[last] = data.draw(JUNK)
    (tmp_path / "p.json").write_text(json.dumps(content))
    try:
        policy = reactive_nav.load_policy(tmp_path / "p.json", robot)
    except reactive_nav.InputError as error:
        assert "p.json" in str(error)
    else:  # interpreted, every index is checked
        ranges = np.linspace(0, 0.04 if robot == "khepera" else 5, len(content["geometry"]))
        assert np.isfinite(policy.step(policy.params, ranges, 0.0, 0.0, policy.fresh_state())).all()


def test_a_policy_for_another_robot_is_refused_with_the_reason(cli):
    burgers = bundled("policies/turtlebot3_burger")["mlp"]
    assert "sensors sit elsewhere" in cli.refused("simulate", burgers)
    assert "another size" in cli.refused("simulate", burgers, "--robot", "turtlebot4")
    assert "choose from hierarchy" in cli.refused("simulate", "pilot", "--robot", "khepera")


def test_a_plug_in_works_by_name(cli, plug_in):
    (scores,) = cli.ok("simulate", plug_in, "--robot", "neato", "--seconds", 60, "--episodes", 2)
    assert (scores["contacts"], scores["distance"] > 5) == (0, True)


def test_a_pilot_that_the_guard_holds_tries_to_get_away_in_each_direction():
    held, pilot = np.zeros((100, 2)), reactive_nav.load_policy("pilot")
    commands, _ = pilot.replay(np.full((100, 24), 5.0), np.zeros(100, int), held, 1 / 9)
    assert {(-1, -1), (-1, 1), (0, -1), (0, 1)} <= set(map(tuple, np.sign(commands)))
