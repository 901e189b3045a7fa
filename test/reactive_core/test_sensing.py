import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reactive_core.robot import load_robot
from reactive_core.sensing import wire
from reactive_core.sensing.calibration import Calibration
from reactive_core.sensing.freshness import Freshness
from reactive_core.sensing.infrared import count_at
from reactive_core.sensing.source import SHARED
from reactive_core.sensing.sources import source_for
from test.support import messages
from wall_follow_nn.rule import wall_teacher

INF, NAN = math.inf, math.nan
NAMES = st.text("abc/_", max_size=9)


def sweep_of(robot, *scans):
    source = source_for(load_robot(robot))
    assert all([source.hear(SHARED, data, 1.0) for data in scans])  # noqa: C419
    return source, source.take()[2]


@pytest.mark.parametrize(
    ("beams", "expected"),
    [
        ([0, 1.2, NAN, INF], 1.2),
        ([-INF, 1.2], 0),
        ([NAN], NAN),
        ([0], 3.5),
        ([0.05, 2], 2),
        ([-1, 9], 3.5),
    ],
)
def test_a_sector_reads_as_rep_117_says(beams, expected):
    ranges = np.full(360, 3.0)
    ranges[np.arange(-7, 8)] = np.resize(beams, 15)
    _, (sweep,) = sweep_of("turtlebot3_burger", messages.scan(ranges))
    np.testing.assert_equal(sweep[12], expected)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (1.5, 5),
        (1.6, 5),
        (3.4e38, 5),
        (INF, 5),
        (0, 5),
        (-INF, 0),
        (0.1, 0),
        (0.9, 0.9),
        (NAN, NAN),
    ],
)
@pytest.mark.parametrize("store", [messages.JAZZY, messages.HUMBLE], ids=["jazzy", "humble"])
def test_a_range_reads_the_same_in_either_layout(value, expected, store):
    source = source_for(load_robot("scitos_g5"))
    whole = [
        source.hear(i, messages.sonar(value, 1, "x" * i, (0.2, 1.5), store), 1) for i in range(24)
    ]
    assert whole == [False] * 23 + [True]
    np.testing.assert_equal(source.take()[2], [[expected] * 24])
    assert source.sight == 1.5


def test_sweeps_fall_back_into_step_after_a_lost_message():
    source = source_for(load_robot("scitos_g5"))
    for burst in range(1, 6):
        for sensor in range(24):
            if (burst, sensor) != (2, 7):
                source.hear(sensor, messages.sonar(burst / 2, burst / 9), burst / 9)
    assert [set(row) for row in source.take()[2][-2:].tolist()] == [{2.0}, {2.5}]


@given(
    st.integers(200, 1500),
    st.floats(-7, 7),
    st.sampled_from([1, -1]),
    st.sampled_from([0, 90, 180, -90]),
    st.booleans(),
)
def test_one_room_gives_the_same_distances_from_any_scan_and_mounting(
    count, first, way, yaw, flipped
):
    robot, step = load_robot("turtlebot3_burger"), way * math.tau / count
    bearings = math.radians(yaw) + (-1 if flipped else 1) * (first + step * np.arange(count))
    source = source_for(robot)
    source.hear_transforms(
        messages.transforms(
            ("base_footprint", "base_link", 0.0, 0, False), ("base_link", "deck", 0.0, 30, False)
        )
    )
    source.hear_transforms(messages.transforms(("deck", "laser", 0.0, yaw - 30, flipped)))
    source.hear(
        SHARED, messages.scan(messages.room(bearings, front=0.5), first=first, step=step), 1
    )
    front, left = wall_teacher(robot).features(source.take()[2])[0, :2]
    assert (front, left) == pytest.approx((0.5, 0.4), abs=0.02)


def test_what_a_scan_does_not_cover_is_blind_and_not_clear():
    half = messages.scan(np.ones(181), first=-math.pi / 2, step=math.pi / 180)
    source, (sweep,) = sweep_of("turtlebot3_burger", half)
    assert np.flatnonzero(~source.robot.blind).tolist() == list(range(7, 18))
    assert (np.isnan(sweep) == source.robot.blind).all()


def test_an_unreadable_sensor_is_bridged_for_half_a_second():
    ranges = np.array([[1.0, 2], [NAN, 2], [NAN, 2], [NAN, 2], [3, 2]])
    whole = Freshness(2).fill(np.array([0, 0.2, 0.49, 0.51, 0.7]), ranges, np.zeros(2, bool))
    assert whole.tolist() == [True, True, True, False, True]
    assert ranges[whole, 0].tolist() == [1, 1, 1, 3]


@given(NAMES, NAMES, st.floats(-3, 3), st.floats(-3, 3))
def test_fields_are_found_whatever_the_frames_are_called(frame, child, a, b):
    assert wire.command_of(messages.twist(a, b, frame), stamped=True) == (a, b)
    assert wire.command_of(messages.twist(a, b), stamped=False) == (a, b)
    assert wire.odometry_of(messages.odometry(a, b, a, b, a, frame, child)) == pytest.approx(
        (a, b, a, b, a)
    )
    links = wire.transforms_of(
        messages.transforms((frame, child, a, 0, False), (child, frame, b, 0, False))
    )
    assert [(link[1], link[2][0]) for link in links] == [
        (child.lstrip("/"), a),
        (frame.lstrip("/"), b),
    ]


def test_calibration_removes_ambient_light_heals_and_names_a_stuck_sensor():
    robot = load_robot("khepera")
    calibration, quiet = Calibration(robot), 150.0 + np.array([0, 30, -20, 60, 10, -40, 5, 873])
    beside_a_wall = quiet + np.eye(8)[0] * 600
    assert calibration.ranges(beside_a_wall)[0] < 0.03
    for _ in range(25):
        ranges = calibration.ranges(quiet)
    assert ranges.tolist() == [robot.sensing.max_range] * 7 + [0]
    assert calibration.stuck() == ["s7"]
    quiet[0] += count_at(0.025, 0.0255, 7.5) * (1 - 150 / 1023)
    assert calibration.ranges(quiet)[0] == pytest.approx(0.025)


def test_a_sector_that_a_trimmed_scan_leaves_out_is_unknown_and_not_blind():
    step = math.radians(1)
    whole = messages.scan(np.ones(360))
    trimmed = messages.scan(np.ones(340), first=10 * step, step=step)
    source, sweeps = sweep_of("turtlebot3_burger", whole, trimmed)
    assert not source.robot.blind.any()
    assert np.argwhere(np.isnan(sweeps)).tolist() == [[1, 12]]


def test_a_scan_of_no_width_is_unreadable():
    _, sweeps = sweep_of("turtlebot3_burger", messages.scan(np.ones(9), step=1e-9))
    assert np.isnan(sweeps).all()


def test_the_scitos_does_not_take_its_own_body_for_an_obstacle():
    angles = np.linspace(-2.356, 2.356, 541)
    beams = np.where((angles < -2.06) | (angles > 2.23), 0.2, 2.0)
    scan = messages.scan(beams, first=angles[0], step=angles[1] - angles[0], limits=(0.02, 30))
    source, (sweep,) = sweep_of("scitos_g5_laser", scan)
    assert (source.robot.blind == load_robot("scitos_g5_laser").blind).all()
    assert set(sweep[~source.robot.blind]) == {2.0}
