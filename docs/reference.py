"""Writes reference.md from the code. `make reference` runs it, and a test keeps it current."""

import argparse
from pathlib import Path
from typing import get_args

from hierarchy_nav.hierarchy import HierarchySettings
from reactive_core.policy import PolicyFile
from reactive_core.profile import Profile
from reactive_core.schema import Schema
from reactive_core.sim.rooms import RoomFile
from reactive_nav.cli.main import parser
from reactive_nav.nodes.graph import ARGUMENTS
from reactive_nav.nodes.parameters import PARAMETERS
from reactive_nav.nodes.reports import DecisionReport, StatusReport, SweepReport
from wall_follow_nn.classifiers import ClassifierSettings
from wall_follow_nn.pid import PidSettings
from wall_follow_nn.pilot import PilotSettings
from wall_follow_nn.rule import RuleSettings

INTRO = """# Reference

Made from the code by `make reference`. Units are SI, and rates and accuracies are fractions.

## Commands

With `--json`, standard output is one JSON value. Bad input gets one message and exit status 1.

| Command | Main JSON keys |
|---|---|
| `train` | `train_rows`, `test_rows`, `test_accuracy`, `confusion`, `recall`, `fit_seconds` |
| `evaluate` | `rows`, `accuracy`, `confusion`, `recall`, `majority_accuracy`, `repeat_accuracy` |
| `simulate` | for each policy: `policy`, `episodes`, `contacts`, `distance`, `pace`, \
`pace_interval`, `stalled_fraction`, `guard_fraction`, `cells_visited`, `cells_interval`, \
`not_finite_steps`, `steps`, \
`compute_seconds`, and the same for each of its `worlds` |
| `import` | `rows`, `dropped_rows`, `dropped`, `episodes`, `balance`, `notes` |
| `doctor` | `ok`, `checks`; the exit status is 1 unless `ok` |
"""
ARRAY = "Float64MultiArray"
TOPICS = [
    (
        "`scan`, `sonar/s0`.., `ir/s0`..",
        "LaserScan, Range",
        "The sensors, as the profile names them",
    ),
    ("`odom`", "Odometry", "From the base. Only the recorder reads it"),
    ("`cmd_vel_request`", "Twist", "From the controller to the guard"),
    ("`cmd_vel`", "Twist or TwistStamped", "From the guard to the base"),
    ("`features`", ARRAY, "front, left, right and back; or F1 to F4"),
    ("`action`", "String", "The chosen action's name; `unknown` if no module knows the situation"),
    ("`decision`", ARRAY, f"{', '.join(DecisionReport._fields)}, and then the ranges"),
    ("`guard/status`", ARRAY, f"{', '.join(StatusReport._fields)}. It is the guard's heartbeat"),
    (
        "`guard/sweep`",
        ARRAY,
        f"{', '.join(SweepReport._fields)}, and then the ranges. Only for Range sensors",
    ),
    ("`markers`, `simulator/walls`", "MarkerArray", "Cones, path and stop reason; the world"),
    ("`simulator/contact`", "Bool", "True once the simulated robot has touched a wall"),
    ("`/diagnostics`", "DiagnosticArray", "The guard's state, and whether a base listens"),
    ("`/clock`", "Clock", "From the simulator; `clock` if it is given a namespace of its own"),
    ("`/tf`, `/tf_static`", "TFMessage", "From the simulator and the driver, if tf2_msgs is there"),
    ("`guard/enable`", "service, SetBool", "True drives; false stops until true"),
    ("`recorder/start`, `recorder/stop`", "service, Trigger", "The reply names the folder"),
    ("`khepera_driver/calibrate`", "service, Trigger", "Takes the infrared baselines afresh"),
]
FORMATS = {
    "Robot profile (YAML)": Profile,
    "Settings of kind `rule`; a profile's `rule` may give any part of them": RuleSettings,
    "Room (YAML)": RoomFile,
    "Policy (JSON)": PolicyFile,
    "Settings of kind `classifier`": ClassifierSettings,
    "Settings of kind `pilot`": PilotSettings,
    "Settings of kind `pid`": PidSettings,
    "Settings of kind `hierarchy`": HierarchySettings,
}


def table(columns, rows):
    lines = [columns, ["---"] * len(columns), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def commands():
    (group,) = (a for a in parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, command in group.choices.items():
        rows = [
            (
                f"`{' '.join(a.option_strings) or a.metavar or a.dest}`",
                a.help + (f" ({', '.join(a.choices)})" if a.choices else ""),
            )
            for a in command._actions
            if a.dest not in ("help", "json")
        ]
        yield f"### `{name}`\n\n{command.description}\n\n{table(['Argument', 'Meaning'], rows)}"


def parameters():
    for node, declared in PARAMETERS.items():
        rows = [
            (
                f"`{name}`",
                f"`{each.default!r}`",
                "{:g} to {:g}".format(*each.bounds) if each.bounds else ", ".join(each.choices),
                "yes" * each.live,
                each.about,
            )
            for name, each in declared.items()
        ]
        yield f"### `{node}`\n\n{table(['Name', 'Default', 'Values', 'Live', 'Meaning'], rows)}"


def keys(schema, prefix=""):
    for name, field in schema.model_fields.items():
        if field.description is None:
            continue
        bounds = [
            f"{getattr(m, end):g}"
            for m in field.metadata
            for end in ("ge", "le")
            if hasattr(m, end)
        ]
        choices = [choice for choice in get_args(field.annotation) if isinstance(choice, str)]
        default = "required" if field.is_required() else f"`{field.default!r}`"
        yield (
            f"`{prefix}{name}`",
            default,
            " to ".join(bounds) or ", ".join(choices),
            field.description,
        )
        for inner in (field.annotation, *get_args(field.annotation)):
            if isinstance(inner, type) and not get_args(inner) and issubclass(inner, Schema):
                yield from keys(inner, f"{prefix}{name}.")


def render():
    launch = table(["Argument", "Meaning"], [(f"`{a}`", about) for a, about in ARGUMENTS.items()])
    columns = ["Key", "Default", "Values", "Meaning"]
    return "\n".join(
        [
            INTRO,
            *commands(),
            f"## Launch arguments\n\nOf both `wall_follow` and `hierarchy_nav`.\n\n{launch}",
            "## Parameters\n\nLive ones can be set while the node runs.\n",
            *parameters(),
            f"## Topics and services\n\n{table(['Name', 'Type', 'Meaning'], TOPICS)}",
            "## File formats\n\nA layer has `weights`, a row per unit, and `thresholds`, which are "
            "subtracted. [Data and bags](data.md) describes the tables.\n",
            *(
                f"### {title}\n\n{table(columns, keys(schema))}"
                for title, schema in FORMATS.items()
            ),
        ]
    )


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(render(), encoding="utf-8")
