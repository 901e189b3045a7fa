import numpy as np
import pytest

import reactive_nav
from reactive_nav import NO_ACTION, InputError, Policy, kernel

GAIN = 0.1


@kernel
def overreaches(params, ranges, v, w, state):
    if v > 0.1:
        state[3] = 1.0
    return 0.2, 0.0, NO_ACTION


def unmarked(speed):
    return speed


@kernel
def calls_python(params, ranges, v, w, state):
    return unmarked(0.1), 0.0, NO_ACTION


@kernel
def reads_a_global(params, ranges, v, w, state):
    return GAIN, 0.0, NO_ACTION


def fails_later(params, ranges, v, w, state):
    return 0.2, 1 / int(v < 0.1) - 1, NO_ACTION


def drive(policy, robot="scitos_g5", **options):
    return reactive_nav.simulate(policy, robot, seconds=5, episodes=1, **options)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (Policy(overreaches, state_size=3), "IndexError"),
        (Policy(calls_python), r"cannot compile `return unmarked.*test_plug_ins.py, line \d+"),
        (Policy(reads_a_global, {"a": "dict"}), "cannot compile its params"),
        (Policy(fails_later), r"ZeroDivisionError.*test_plug_ins.py, line \d+"),
        (Policy(lambda *_: (0.1, 0.0)), "must return a speed, a turn rate and NO_ACTION"),
    ],
    ids=["bounds", "helper", "params", "later", "pair"],
)
def test_a_fault_in_a_users_step_is_one_line(policy, cause):
    with pytest.raises(InputError, match=cause) as raised:
        drive(policy)
    assert "\n" not in str(raised.value)


def test_a_kernel_never_runs_on_a_global_that_has_changed(monkeypatch):
    assert drive(Policy(reads_a_global)).scores[0]["distance"] == pytest.approx(0.5, abs=0.05)
    monkeypatch.setitem(globals(), "GAIN", 0.2)
    with pytest.raises(InputError, match="pass it in params"):
        drive(Policy(reads_a_global))


@pytest.mark.parametrize("robot", ["turtlebot3_burger", "scitos_g5_laser"])
def test_memory_advances_once_for_each_sweep_at_any_rate(robot):
    def count(params, ranges, v, w, state):
        state[0] += 1
        return 0.0, 0.0, int(state[0])

    run = drive(Policy(count, state_size=1), robot, record=True)
    actions = run.dataset().columns["action"]
    assert actions.tolist() == list(range(1, len(actions) + 1))


def test_the_wall_can_be_moved_to_the_right():
    rule = reactive_nav.load_policy("rule")
    own = Policy(lambda *arguments: rule.step(*arguments), rule.params, actions=rule.actions)
    options = {"seconds": 60, "episodes": 2, "side": "right", "record": True}
    ours, theirs = (reactive_nav.simulate(policy, **options) for policy in (rule, own))
    assert theirs.scores[0]["pace"] == ours.scores[0]["pace"] > 0.1
    assert theirs.trials[0][0].policy.actions == ours.trials[0][0].policy.actions


def test_commands_that_are_not_finite_are_counted():
    assert drive(Policy(lambda *_: (np.nan, 0.0, NO_ACTION))).scores[0]["not_finite_steps"] == 45


def test_a_record_of_another_driver_says_whose_labels_it_has_and_can_take_the_drivers(cli, plug_in):
    cli.ok("simulate", plug_in, "--episodes", 2, "--record", "own.csv")
    by_rule = cli.ok("evaluate", "rule", "own.csv")
    assert by_rule["accuracy"] == 1
    assert "--labels cmd_vel" in by_rule["notes"][0]
    driven = cli.ok("inspect", "own.csv", "--labels", "cmd_vel")["balance"]
    assert driven["slight_left"] == 0 < driven["sharp_right"] < driven["forward"]
