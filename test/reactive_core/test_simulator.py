import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely.geometry import Point, Polygon

import reactive_nav
from reactive_core.drive import accelerate, move
from reactive_core.jit import compiled
from reactive_core.robot import load_robot
from reactive_core.sim.body import V, new_body, touches
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.cones import look, new_cones
from reactive_core.sim.course import Course

SCITOS = load_robot("scitos_g5")
POSES = st.tuples(st.floats(0.05, 15), st.floats(0.05, 15), st.floats(-4, 4))


@pytest.fixture(scope="module")
def building():
    return Course(load_world("building:2", SCITOS), SCITOS)


def constant(v, w):
    return reactive_nav.Policy(lambda *_: (v, w, -1))


def polygon(points):
    return Polygon(np.column_stack([points.real, points.imag]))


@given(POSES)
def test_cones_see_what_shapely_sees_compiled_or_not(building, pose):
    position, turn = complex(*pose[:2]), np.exp(1j * pose[2])
    if not building.world.floor.contains(Point(pose[:2]).buffer(0.4)):
        return
    cones = [new_cones(SCITOS.origins, SCITOS.bearings, SCITOS.cone, 5.0) for _ in range(2)]
    compiled(look)(cones[0], building.visible, position, pose[2])
    look(cones[1], building.visible, position, pose[2])
    assert cones[0].distances == pytest.approx(cones[1].distances, abs=1e-3)
    for sensor in range(0, 24, 5):
        apex = position + SCITOS.origins[sensor] * turn
        edges = turn * np.exp(1j * (SCITOS.bearings[sensor] + SCITOS.cone * np.array([-0.5, 0.5])))
        seen = polygon(np.append(apex + 9 * edges, apex)) & building.world.floor.boundary
        exact = 5 if seen.is_empty else min(seen.distance(Point(apex.real, apex.imag)), 5)
        assert cones[0].distances[sensor] == pytest.approx(exact, abs=2e-3)


@given(POSES)
def test_contact_is_that_of_the_true_footprint(building, pose):
    footprint = polygon(complex(*pose[:2]) + SCITOS.outline * np.exp(1j * pose[2]))
    body = new_body(SCITOS, building.touchable, pose, 0)
    assert compiled(touches)(body) == footprint.intersects(building.world.floor.boundary)


@given(*[st.floats(-3, 3)] * 4)
def test_the_drive_heads_for_its_target_within_its_limits(v, w, target_v, target_w):
    v, drive = min(max(v, -0.4), 1), SCITOS.drive
    after, _ = accelerate(drive, v, w, target_v, target_w, 0.1)
    assert abs(after - v) <= 0.09 + 1e-12
    assert abs(after) - abs(v) <= 0.08 + 1e-12
    assert min(v, target_v) - 1e-12 <= after <= max(v, target_v) + 1e-12


def test_a_constant_turn_closes_its_circle():
    position, yaw = 0j, 0.0
    for _ in range(30):
        position, yaw = move(position, yaw, 1, math.tau / 3, 0.1)
    assert (position, yaw) == pytest.approx((0, math.tau), abs=1e-9)


def test_a_command_acts_one_step_late_and_contact_ends_the_episode():
    run = reactive_nav.simulate(constant(1.0, 0.0), guard=False, episodes=1, keep=1)
    log = run.trials[0][0].episodes[0].log
    assert log[:4, V] == pytest.approx([0, 0, 0.8 / 9, 1.6 / 9])
    assert (run.scores[0]["contacts"], run.scores[0]["steps"]) == (1, len(log))
    assert len(log) < 9 * 15


@pytest.mark.parametrize(
    ("y", "yaw", "pace"),
    [(1.01, math.pi, 0.5), (1.18, math.pi, 0.5), (1.25, math.pi, 0), (1.01, 0, 0)],
)
def test_pace_counts_only_wall_on_the_left_within_the_tolerance(tmp_path, y, yaw, pace):
    (world := tmp_path / "hall.yaml").write_text(
        f"outline: [[0,0],[99,0],[99,9],[0,9]]\nstarts: [[50, {y}, {yaw}]]"
    )
    scores = reactive_nav.simulate(constant(0.5, 0.0), worlds=world, seconds=80, episodes=1).scores[
        0
    ]
    assert scores["pace"] == pytest.approx(pace, abs=0.01)
    assert scores["distance"] == pytest.approx(40, abs=0.4)


def test_circling_earns_little_and_standing_is_a_stall():
    options = {"seconds": 100, "episodes": 2, "guard": False}
    circling, spinning = reactive_nav.simulate(
        [constant(0.3, -0.6), constant(0.0, 1.0)], **options
    ).scores
    assert (circling["pace"] < 0.04, circling["stalled_fraction"]) == (True, 0)
    assert (spinning["pace"], spinning["stalled_fraction"]) == (0, pytest.approx(0.9, abs=0.01))


def test_missed_echoes_come_at_the_asked_rate_and_more_at_glancing_angles():
    def missed(**conditions):
        run = reactive_nav.simulate(
            "rule", seconds=60, record=True, conditions=reactive_nav.Conditions(**conditions)
        )
        episode = run.trials[0][0].episodes[0]
        return (episode.ranges == 5)[episode.true_ranges < 4.9].mean()

    assert missed(dropout=0.3, glancing=0) == pytest.approx(0.3, abs=0.02)
    assert missed(dropout=0, glancing=0) == 0 < missed(dropout=0)


def test_the_seed_decides_everything_and_the_number_of_workers_nothing(cli):
    def trace(*options):
        cli.ok(
            "simulate",
            "rule",
            "mlp",
            "--seconds",
            20,
            "--episodes",
            5,
            "--trace",
            "t.csv",
            *options,
        )
        return pd.read_csv("t.csv")

    alone = trace("--jobs", 1)
    assert list(alone) == ["policy", "episode", "time", "x", "y", "yaw"]
    assert alone.equals(trace("--jobs", 3))
    assert not alone.equals(trace("--seed", 1))
    starts = alone[alone["time"] == 0].set_index(["policy", "episode"])
    assert starts.loc["rule"].equals(starts.loc["mlp"])


def test_a_dask_cluster_gives_the_same_results(cli):
    distributed = pytest.importorskip("distributed", reason="Dask is not installed")
    options = ("simulate", "elman", "--seconds", 20, "--episodes", 6)
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        (spread,) = cli.ok(*options, "--scheduler", cluster.scheduler_address)
    (local,) = cli.ok(*options)
    assert [spread[key] for key in ("pace", "distance", "steps")] == [
        local[key] for key in ("pace", "distance", "steps")
    ]
