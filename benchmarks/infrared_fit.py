"""Fit the simulated infrared response to measurements of real Kheperas.

The data is khepera-wall.sample (snolfi/evorobotpy, a Khepera I) and distance_calibration.data
(nihakue/pykhepera, a Khepera II).
"""

import json

import numpy as np
from scipy.optimize import least_squares

from benchmarks.common import present
from reactive_core.robot import load_robot
from reactive_core.sensing.infrared import FULL_SCALE, count_at


def report(name, residuals, counts, **fitted):
    figures = ", ".join(f"{key} {value:.4g}" for key, value in fitted.items())
    explained = 1 - residuals.var() / counts.var()
    print(
        f"{name}: {figures}; rms error {np.sqrt((residuals**2).mean()):.0f} counts, R² "
        f"{explained:.3f}"
    )


def fit_khepera_one(path):
    """The robot turned anticlockwise before a wall: 20 distances, 180 headings, 8 sensors."""
    robot = load_robot("khepera")
    rows = [line.split() for line in path.read_text().splitlines()[1:] if line[:1].isdigit()]
    counts = np.array(rows, float).reshape(20, 180, 8) * FULL_SCALE
    walls = robot.profile.radius + 0.005 + 0.002 * np.arange(20)[:, None, None]
    headings = np.radians(2 * np.arange(180))[:, None]
    heights = walls - (robot.origins * np.exp(1j * headings)).real
    angles = np.abs(np.angle(np.exp(1j * (robot.bearings + headings))))

    def residuals(steepness, cone, halves):
        slant = np.cos(np.clip(angles - np.radians(cone) / 2, 0, 1.57))
        return (count_at(heights / slant, halves, steepness) - counts).ravel()

    shared = least_squares(lambda p: residuals(*p), [6, 20, 0.025], x_scale="jac", bounds=(0, 90))
    steepness, cone, half = shared.x
    report("Khepera I", shared.fun, counts, half_distance=half, steepness=steepness, cone_deg=cone)
    own = least_squares(lambda halves: residuals(steepness, cone, halves), [half] * 8)
    report("  with each sensor's own reach", own.fun, counts, spread=np.log(own.x).std())


def fit_khepera_two(path):
    """Five runs of eight sensors, at 10 mm steps back from a wall."""
    runs = [json.loads(line) for line in path.read_text().splitlines()]
    counts = np.array([[run[f"sensor{i}"][:9] for run in runs] for i in range(8)], float)
    distances = 0.01 * np.arange(9)

    def residuals(half, steepness, *baselines):
        floor = np.array(baselines)[:, None, None]
        echo = count_at(distances, half, steepness) * (1 - floor / FULL_SCALE)
        return (floor + echo - counts).ravel()

    fit = least_squares(
        lambda p: residuals(*p), [0.005, 1.5, *[60] * 8], x_scale="jac", bounds=(0, 500)
    )
    half, steepness, *baselines = fit.x
    fitted = {"half_distance": half, "steepness": steepness, "baseline": np.median(baselines)}
    report("Khepera II", fit.fun, counts, **fitted)


def main(data):
    if present(folder := data / "khepera_ir"):
        fit_khepera_one(folder / "khepera-wall.sample")
        fit_khepera_two(folder / "distance_calibration.data")
