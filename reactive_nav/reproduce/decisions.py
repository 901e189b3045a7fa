"""Fig. 9: what each network chooses, over the plane of the two distances."""

import numpy as np
from matplotlib.colors import ListedColormap

from reactive_core.data.dataset import Dataset
from reactive_core.policy import Policy
from reactive_nav.report.page import Picture
from reactive_nav.report.plots import panels, picture
from wall_follow_nn.rule import default_rule, wall_teacher

PAPER_COLOURS = ListedColormap(["#d62728", "#2ca02c", "#1f77b4", "#e6b800"])
EXTENT, CELLS = 2.0, 120


def decision_plots(policies: list[Policy], data: Dataset) -> Picture:
    robot, sectors = data.robot, default_rule(data.robot).sectors
    front, left = wall_teacher(robot).features(data.ranges).T[:2]
    grid = np.meshgrid(*[np.linspace(0.2, EXTENT, CELLS)] * 2)
    held = np.full((CELLS**2, len(robot.names)), np.nan)
    for names, values in zip((sectors.front, sectors.left), grid, strict=True):
        held[:, robot.indices(names)] = values.reshape(-1, 1)
    figure, axes = panels(len(policies), 2)
    shades = {"cmap": PAPER_COLOURS, "vmin": -0.5, "vmax": 3.5}
    for ax, policy in zip(axes, policies, strict=True):
        _, regions = policy.replay(
            held, np.arange(len(held)), np.zeros((len(held), 2)), data.period
        )
        ax.pcolormesh(*grid, regions.reshape(CELLS, CELLS), alpha=0.18, shading="auto", **shades)
        _, chosen = policy.replay(data.ranges, data.episode, data.velocities, data.period)
        ax.scatter(front, left, c=chosen, s=2, **shades)
        ax.set(
            title=policy.name,
            xlabel="Front, m",
            ylabel="Left, m",
            xlim=(0.2, EXTENT),
            ylim=(0.2, EXTENT),
        )
    return picture(
        figure,
        "Fig. 9. Dots are the log's rows, coloured by the network's choice: red forward, green "
        "slight right, blue sharp right, yellow slight left. Shading is its choice with "
        "fresh memory.",
    )
