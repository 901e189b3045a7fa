"""Pictures for reports."""

import base64
import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path as Outline

from reactive_core.arrays import Floats, Points
from reactive_core.robot import Robot
from reactive_core.sim.body import YAW
from reactive_core.sim.course import Course
from reactive_core.sim.episode import Episode
from reactive_core.sim.scores import stalls
from reactive_core.sim.world import World
from reactive_nav.report.page import Picture

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999933")
WALL = "#4a5462"
WIDTH = 10.5  # inches


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def literal(text: str) -> str:
    """Keep matplotlib from reading a user's dollar signs as mathematics."""
    return text.replace("$", r"\$")


def panels(count: int, columns: int, aspect: float = 0.7) -> tuple[Figure, list[Any]]:
    columns = min(columns, count)
    rows = -(-count // columns)
    width = WIDTH if columns > 1 or aspect < 0.6 else 0.65 * WIDTH
    figure = Figure((width, rows * (width / columns * aspect + 0.3)), constrained_layout=True)
    return figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]


def picture(figure: Figure, caption: str) -> Picture:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=100, metadata={"Software": None})
    return embedded(image.getvalue(), "image/png", caption)


def embedded(content: bytes, media_type: str, caption: str) -> Picture:
    return Picture(caption, f"data:{media_type};base64,{base64.b64encode(content).decode()}")


def view_of(world: World, episodes: Sequence[Episode]) -> tuple[float, float, float, float]:
    """Left, bottom, right and top: the whole of a small world, or the part that was driven."""
    points = np.concatenate([episode.path for episode in episodes])
    walls = world.walls[:, 0]
    pad = 0.15 * max(np.ptp(points.real), np.ptp(points.imag), 1.0) + 1.0
    left, right = (
        max(points.real.min() - pad, walls.real.min()),
        min(points.real.max() + pad, walls.real.max()),
    )
    bottom, top = (
        max(points.imag.min() - pad, walls.imag.min()),
        min(points.imag.max() + pad, walls.imag.max()),
    )
    rim = 0.02 * max(right - left, top - bottom)
    return left - rim, bottom - rim, right + rim, top + rim


def trajectories(
    course: Course, runs: Mapping[str, Sequence[Episode]], caption: str, echoes: bool = False
) -> Picture:
    """A panel for each policy."""
    world = course.world
    left, bottom, right, top = view_of(world, [e for episodes in runs.values() for e in episodes])
    aspect = min(max((top - bottom) / (right - left), 0.35), 1.3)
    figure, axes = panels(len(runs), 2 if len(runs) in (2, 4) else 3, aspect)
    rings = [Outline(np.column_stack([ring.real, ring.imag]), closed=True) for ring in world.rings]
    floor = Outline.make_compound_path(*rings)
    for index, (ax, (name, episodes)) in enumerate(zip(axes, runs.items(), strict=True)):
        ax.add_artist(PathPatch(floor, facecolor="white", edgecolor=WALL, linewidth=0.4))
        for episode in episodes:
            path = episode.path
            if echoes:
                heard = _echoes(episode, course.robot)
                ax.plot(heard.real, heard.imag, ",", color="#e69f00")
            ax.plot(path.real, path.imag, color=colour(index), linewidth=1.2)
            ax.plot(path.real[0], path.imag[0], "o", color=colour(index), markersize=5)
            stuck = stalls(path, course.robot)
            ax.plot(stuck.real, stuck.imag, "o", color="red", fillstyle="none", markersize=11)
            if episode.contact:
                ax.plot(*episode.end[:2], "x", color="red", markersize=10, markeredgewidth=2.5)
        ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", facecolor=WALL)
        ax.set_title(literal(name), fontsize=11)
        ax.tick_params(labelsize=8)
    key = "A dot is a start, a red ring a stall, and a red cross a contact."
    return picture(figure, f"{caption} Axes are in metres. {key}")


def _echoes(episode: Episode, robot: Robot) -> Points:
    """Where the robot takes its near echoes to come from."""
    local = robot.origins + episode.ranges * np.exp(1j * robot.bearings)
    placed = episode.path[:-1, None] + local * np.exp(1j * episode.log[:, YAW, None])
    return np.asarray(placed[episode.ranges < 1.5 * robot.wall_distance])


def curves(
    charts: Mapping[str, Mapping[str, tuple[Any, Any]]],
    x_label: str,
    caption: str,
    columns: int = 2,
    from_zero: bool = False,
    **style: Any,
) -> Picture:
    """A panel for each y label, and in it a line for each name."""
    figure, axes = panels(len(charts), columns, 0.62 if columns > 1 else 0.22)
    for ax, (y_label, lines) in zip(axes, charts.items(), strict=True):
        for index, (name, (x, y)) in enumerate(lines.items()):
            ax.plot(x, y, color=colour(index), label=literal(name), **style)
        ax.set(xlabel=x_label, ylabel=y_label)
        ax.grid(alpha=0.3)
        if from_zero:
            ax.set_ylim(0, 1.1 * ax.get_ylim()[1])
        if len(lines) > 1:
            ax.legend(
                fontsize=8,
                loc="best" if columns > 1 else "upper right",
                ncol=1 if columns > 1 else 4,
            )
    return picture(figure, caption)


def heat_map(values: Floats, rows: Sequence[str], caption: str) -> Picture:
    """Each sensor's range over the rows of a data set."""
    figure, (ax,) = panels(1, 1, 0.35)
    stride = max(len(values) // 2000, 1)
    extent = (0, len(values), len(rows) - 0.5, -0.5)
    image = ax.imshow(values[::stride].T, aspect="auto", interpolation="nearest", extent=extent)
    ax.set(xlabel="Row", yticks=range(len(rows)), yticklabels=rows)
    ax.tick_params(axis="y", labelsize=7)
    figure.colorbar(image, label="Range, m")
    return picture(figure, caption)
