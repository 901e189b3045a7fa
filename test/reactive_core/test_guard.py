"""The promises of docs/safety.md that are pure logic, on every profile."""

import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union

import reactive_nav
from reactive_core.decider import Decider
from reactive_core.files import bundled
from reactive_core.guard.footprint import covering_discs
from reactive_core.guard.supervisor import Reason, Supervisor
from reactive_core.robot import load_robot
from reactive_core.sim.episode import APPLIED_V, APPLIED_W, ASKED_V, ASKED_W
from test.support.hostile import reckless

ROBOTS = {name: load_robot(name) for name in bundled("robots")}
every_robot = pytest.mark.parametrize("robot", ROBOTS.values(), ids=ROBOTS)


def clear(robot):
    return np.where(robot.blind, np.nan, robot.sensing.max_range)


def wall_ahead(robot, gap):
    x = (robot.outline.real.max() if len(robot.outline) else robot.profile.radius) + gap
    slant = np.cos(np.minimum(np.maximum(np.abs(robot.bearings) - robot.cone / 2, 0), 1.57))
    ranges = np.minimum((x - robot.origins.real) / slant, clear(robot))
    return np.where(ranges < robot.sensing.min_range, 0, ranges)


def drive(supervisor, ranges, requests, start=0.0):
    robot, sent = supervisor.robot, []
    for tick, request in enumerate(requests):
        now = start + tick * robot.period
        supervisor.sweep(robot, ranges, now)
        supervisor.request(*request, now)
        sent.append(supervisor.decide(now, None, robot.sensing.max_range))
    return sent


@every_robot
def test_it_stands_until_enabled_and_latches_until_released(robot):
    supervisor, forward = Supervisor(robot, False, 10), [(1, 0)] * 3
    assert drive(supervisor, clear(robot), forward)[-1] == (0, 0, Reason.DISABLED)
    supervisor.enable(True)
    assert drive(supervisor, clear(robot), forward, 1)[-1].v > 0
    supervisor.switch("bumper", True)
    assert not supervisor.enable(True)
    supervisor.switch("emergency_stop", False)
    assert not supervisor.enable(True)
    supervisor.switch("bumper", False)
    assert drive(supervisor, clear(robot), forward, 2)[-1] == (0, 0, Reason.BUMPED)
    assert supervisor.enable(True)
    assert drive(supervisor, clear(robot), forward, 3)[-1].v > 0


@every_robot
def test_a_request_holds_for_half_a_second_and_no_longer(robot):
    supervisor = Supervisor(robot, True, 10)
    drive(supervisor, clear(robot), [(1, 0)])
    assert supervisor.decide(0.49, None, robot.sensing.max_range).v > 0
    assert supervisor.decide(0.51, None, robot.sensing.max_range) == (0, 0, Reason.NO_CONTROLLER)


@every_robot
@settings(max_examples=15)
@given(requests=st.lists(st.tuples(st.floats(), st.floats()), min_size=2, max_size=12))
def test_speed_and_acceleration_stay_within_limits_and_non_finite_is_a_stop(robot, requests):
    requests, limits = (
        [(0.0, 0.0)] + [request for request in requests for _ in range(3)],
        robot.drive,
    )
    supervisor, before = Supervisor(robot, True, 10), (0, 0)
    for tick, request in enumerate(requests):
        ((v, w, reason),) = drive(supervisor, clear(robot), [request], tick * robot.period)
        if not np.isfinite(request).all():
            assert (v, w, reason) == (0, 0, Reason.NOT_FINITE)
        assert -limits.max_reverse <= v <= limits.max_speed + 1e-12
        assert abs(w) <= limits.max_turn + 1e-12
        assert abs(v) - abs(before[0]) <= limits.acceleration * robot.period + 1e-9
        assert abs(w) - abs(before[1]) <= limits.turn_acceleration * robot.period + 1e-9
        before = supervisor.velocity


@every_robot
def test_the_cap_holds_and_below_it_nothing_changes(robot):
    cap = robot.drive.max_speed / 2
    assert drive(Supervisor(robot, True, cap), clear(robot), [(9, 0)] * 40)[-1].v == pytest.approx(
        cap
    )
    assert drive(Supervisor(robot, True, cap), clear(robot), [(0.9 * cap, 0)] * 40)[-1] == (
        0.9 * cap,
        0,
        Reason.CLEAR,
    )


@every_robot
def test_a_wall_inside_the_margin_blocks_forward_but_not_the_way_out(robot):
    supervisor, near = Supervisor(robot, True, 10), wall_ahead(robot, 0.4 * robot.profile.margin)
    pushes = drive(supervisor, near, [(1, 0)] * round(3.5 / robot.period))
    assert {command.v for command in pushes} == {0}
    assert (pushes[1].reason, pushes[-1].reason) == (Reason.BLOCKED, Reason.STUCK)
    assert drive(supervisor, near, [(-1, 0)] * 2, 3.5)[-1].v < 0
    roomy = wall_ahead(robot, 3 * robot.profile.margin)
    assert drive(Supervisor(robot, True, 10), roomy, [(1, 0)])[0].v > 0


@pytest.mark.parametrize(("gap", "touches"), [(0.17, True), (0.45, False)])
def test_the_scitos_may_not_swing_its_tail_into_a_wall_beside_it(tmp_path, gap, touches):
    world = tmp_path / "room.yaml"
    world.write_text(f"outline: [[0,0],[9,0],[9,9],[0,9]]\nstarts: [[4, {9 - 0.31 - gap}, 0]]")
    spin = reactive_nav.Policy(lambda *_: (0.0, -1.0, -1))
    runs = [
        reactive_nav.simulate(spin, worlds=world, seconds=8, episodes=1, guard=g, keep=1)
        for g in (False, True)
    ]
    assert [run.scores[0]["contacts"] for run in runs] == [touches, 0]
    assert (runs[1].trials[0][0].episodes[0].end[2] < -6) != touches


@every_robot
@pytest.mark.parametrize("hostile", [False, True], ids=["random", "hostile"])
def test_no_policy_can_reach_a_wall(robot, hostile, tmp_path):
    """benchmarks/safety.py does the same for 1,000 episodes, in more worlds."""
    side = 10 * robot.wall_distance
    (world := tmp_path / "room.yaml").write_text(
        f"outline: [[0,0],[{side},0],[{side},{side}],[0,{side}]]"
    )
    world = world if robot.sensing.infrared else "building:1"
    options = {"seconds": 60, "episodes": 40}
    guarded, unguarded = (
        reactive_nav.simulate(
            reckless(robot, hostile), robot, world, guard=guard, **options
        ).scores[0]
        for guard in (True, False)
    )
    assert guarded["contacts"] == 0
    assert unguarded["contacts"] > 30
    assert guarded["distance"] > unguarded["distance"]


@pytest.mark.parametrize("name", ["scitos_g5", "scitos_g5_laser", "khepera"])
def test_the_node_logic_and_the_compiled_guard_send_the_same_commands(name):
    robot = ROBOTS[name]
    run = reactive_nav.simulate(reckless(robot, True), robot, seconds=30, episodes=1, record=True)
    episode, supervisor = run.trials[0][0].episodes[0], Supervisor(robot, True, 1000)
    supervisor.decide(-robot.period, None, 0)
    for tick, (row, ranges) in enumerate(zip(episode.log, episode.ranges, strict=True)):
        (sent,) = drive(supervisor, ranges, [row[[ASKED_V, ASKED_W]]], tick * robot.period)
        assert sent[:2] == pytest.approx(row[[APPLIED_V, APPLIED_W]], abs=1e-6)
    assert run.scores[0]["guard_fraction"] > 0.05


@settings(max_examples=20)
@given(st.lists(st.floats(0.1, 0.6), min_size=4, max_size=12))
def test_the_discs_cover_any_footprint_closely(profile, radii):
    corners = radii * np.exp(1j * np.linspace(0, math.tau, len(radii), endpoint=False))
    footprint = np.column_stack([corners.real, corners.imag]).tolist()
    centres, sizes = covering_discs(load_robot(profile("scitos_g5", footprint=footprint)))
    discs = unary_union(
        [Point(c.real, c.imag).buffer(r, 64) for c, r in zip(centres, sizes, strict=True)]
    )
    assert discs.contains(Polygon(footprint).exterior)
    assert Polygon(footprint).buffer(0.03).contains(discs)


def test_memory_does_not_grow_while_driving():
    """benchmarks/nodes.py does the same for eight hours."""
    robot = ROBOTS["scitos_g5"]
    sweeps = reactive_nav.simulate("rule", seconds=30, episodes=1, record=True).dataset().ranges
    decider, supervisor = (
        Decider(reactive_nav.load_policy("elman"), robot.period),
        Supervisor(robot, True, 1),
    )
    tracemalloc.start()
    held = []
    for lap in range(4):
        for tick, ranges in enumerate(sweeps):
            now = (lap * len(sweeps) + tick) * robot.period
            drive(supervisor, ranges, [decider.decide(ranges, now, 0, 0)[:2]], now)
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[-1] - held[1] < 5000
