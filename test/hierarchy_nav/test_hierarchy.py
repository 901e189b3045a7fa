import json

import numpy as np
import pandas as pd
import pytest

import reactive_nav
from hierarchy_nav.proximity import default_groups, proximity_teacher, wheel_matrix
from reactive_core.sensing.infrared import distance_at
from reactive_core.sim.episode import ACTION, ASKED_V, ASKED_W
from reactive_nav.policies import with_front_response

KHEPERA = reactive_nav.load_robot("khepera")
BOTH = ["hierarchy", "hierarchy_grown"]


def test_equations_7_to_10_by_hand():
    assert default_groups(KHEPERA) == [
        ["s0", "s1", "s2"],
        ["s2", "s3"],
        ["s3", "s4", "s5"],
        ["s6", "s7"],
    ]
    counts = [1023, 0, 511.5, 0, 0, 0, 1023, 1023]
    ranges = np.minimum([[distance_at(count, 0, 0.0255, 7.5) for count in counts]], 0.04)
    # F = half the sum of s² / 1023, plus 8 / 2
    assert proximity_teacher(KHEPERA).features(ranges)[0] == pytest.approx(
        [643.375, 131.875, 4, 1027]
    )


@pytest.mark.parametrize(
    ("response", "first", "sign"),
    [("turn_right", "turn_right", -1), ("turn_left", "turn_left", 1), ("go_back", "go_back", -1)],
)
def test_it_goes_straight_meets_the_wall_as_set_and_comes_back(response, first, sign):
    policy = with_front_response(reactive_nav.load_policy("hierarchy", KHEPERA), KHEPERA, response)
    run = reactive_nav.simulate(policy, KHEPERA, "corridor", seconds=90, episodes=1, keep=1)
    episode = run.trials[0][0].episodes[0]
    wheels = episode.log[:, [ASKED_V, ASKED_W]] @ np.linalg.inv(wheel_matrix(KHEPERA)).T
    meets = np.argmax(episode.log[:, ACTION] < 3)
    assert wheels[:150] == pytest.approx(4, abs=0.02)
    assert np.abs(wheels).max() <= 5 + 1e-9
    assert policy.actions[int(episode.log[meets, ACTION])] == first
    assert sign * episode.log[meets : meets + 12, ASKED_W].sum() > 0
    assert not episode.contact
    assert episode.path.real.max() > 0.72
    assert episode.path.real[meets:].min() < 0.55


def test_it_neither_dithers_in_a_corner_nor_sticks_in_a_dead_end(tmp_path):
    (world := tmp_path / "wedge.yaml").write_text(
        "outline: [[0,0],[0.6,0.15],[0,0.3]]\nstarts: [[0.3, 0.15, 0]]"
    )
    run = reactive_nav.simulate("hierarchy", KHEPERA, world, seconds=40, episodes=5, keep=5)
    assert (run.scores[0]["stalled_fraction"], run.scores[0]["contacts"]) == (0, 0)
    assert all(episode.path.real.min() < 0.2 for episode in run.trials[0][0].episodes)


def check_mazes(worlds):
    plain, grown = reactive_nav.simulate(BOTH, KHEPERA, worlds, seconds=600, jobs=2).scores
    for scores in (*plain["worlds"], *grown["worlds"]):
        assert (scores["contacts"], scores["stalled_fraction"] < 0.02) == (0, True), scores
    assert grown["cells_visited"] >= 2 * plain["cells_visited"]


def test_unseen_random_mazes():
    check_mazes([f"random:{seed}" for seed in range(900, 904)])


def test_contest_mazes(public_data):
    check_mazes([path for path in (public_data / "mazes").iterdir() if "hef" not in path.name])


@pytest.mark.parametrize(
    "conditions",
    [
        {"dead": ("s2",)},
        {"dead": ("s0",)},
        {"stuck": ("s2",)},
        {"stuck": ("s5",)},
        {"ambient": 150},
        {"ambient": 150, "calibrated": False},
    ],
    ids=str,
)
def test_a_faulty_sensor_does_not_drive_it_into_a_wall(conditions):
    runs = reactive_nav.simulate(
        BOTH, KHEPERA, "corridor", seconds=200, conditions=reactive_nav.Conditions(**conditions)
    )
    assert [scores["contacts"] for scores in runs.scores] == [0, 0]


def test_growth_from_a_log_changes_nothing_that_was_known(cli, tmp_path):
    cli.ok(
        "simulate", "hierarchy_grown", "--robot", "khepera", "--episodes", 4, "--record", "log.csv"
    )
    log = pd.read_csv("log.csv")
    assert {"f1", "f2", "f3", "f4", "label"} <= set(log)
    assert "a module needs 50" in cli.refused(
        "grow", "hierarchy_grown", "log.csv", "--out", "again.json", "--name", "again"
    )
    cli.ok(
        "grow",
        "hierarchy",
        "log.csv",
        "--behaviour",
        "recorded",
        "--name",
        "copied",
        "--out",
        "one.json",
    )
    cli.ok("simulate", "hierarchy", "--robot", "khepera", "--record", "plain.csv")
    cli.ok(
        "grow",
        "hierarchy_grown",
        "plain.csv",
        "--behaviour",
        "follow_right_wall",
        "--out",
        "two.json",
    )
    policies = [
        reactive_nav.load_policy(name, KHEPERA)
        for name in ("hierarchy", "one.json", "hierarchy_grown", "two.json")
    ]
    data = reactive_nav.simulate(policies, KHEPERA, "maze:77", episodes=2, record=True).dataset()
    for old, new in (policies[:2], policies[2:]):
        old.save("old.json")
        modules = [
            json.loads((tmp_path / f).read_text())["settings"]["modules"]
            for f in ("old.json", new.name)
        ]
        assert modules[1][:-1] == modules[0]
        (before, actions), (after, _) = (
            p.replay(data.ranges, data.episode, data.velocities, 0.1) for p in (old, new)
        )
        known = actions != old.actions.index("unknown")
        assert before[known].tobytes() == after[known].tobytes()
        assert (before[~known] != after[~known]).any()
    assert 0 < data.columns["novel"].mean() < 1
    plain, copied = cli.ok(
        "simulate", "hierarchy", "one.json", "--robot", "khepera", "--world", "random"
    )
    assert copied["cells_visited"] > 2 * plain["cells_visited"]


@pytest.mark.parametrize(("diagonal", "weaves"), [(0.03, False), (0.04, True)])
def test_it_weaves_once_a_sensor_has_missed_what_both_its_neighbours_saw(diagonal, weaves):
    ranges = np.full((40, 8), KHEPERA.sensing.max_range)
    ranges[:5, :3] = 0.039, diagonal, 0.039
    policy = reactive_nav.load_policy("hierarchy", KHEPERA)
    commands, _ = policy.replay(ranges, np.zeros(40, int), np.ones((40, 2)), KHEPERA.period)
    assert (np.ptp(commands[20:, 1]) > 1) == weaves
