"""What to know about a data set before training on it."""

from typing import Any

import numpy as np

from reactive_core.arrays import Flags, Floats
from reactive_core.data.dataset import Dataset
from reactive_core.data.scoring import imbalance
from reactive_core.robot import Robot

JUMP = 0.2  # of the sensor's range, from one row to the next


def survey(data: Dataset) -> dict[str, Any]:
    steps = np.diff(data.clock)[~data.starts[1:]]
    sensors = survey_sensors(data.ranges, ~data.starts[1:], data.robot)
    faulty = [f"{s['name']} ({s['state']})" for s in sensors if s["state"] not in ("ok", "blind")]
    notes = [*data.notes, *imbalance(data.balance())]
    return {
        "rows": len(data),
        "episodes": int(data.starts.sum()),
        "seconds": float(steps.sum()),
        "rate": 1 / data.period,
        "gaps": int((steps > 2 * data.period).sum()),
        "longest_step": float(steps.max(initial=0)),
        "balance": data.balance(),
        "sensors": sensors,
        "notes": notes + ([f"Look at these sensors: {', '.join(faulty)}."] if faulty else []),
    }


def survey_sensors(ranges: Floats, follows: Flags, robot: Robot) -> list[dict[str, Any]]:
    """`follows` says, for each row after the first, whether it continues the one before."""
    reach, found = robot.sensing.max_range, []
    for name, column in zip(robot.names, ranges.T, strict=True):
        read = column[~np.isnan(column)]
        jumps = (np.abs(np.diff(column)) > JUMP * reach)[follows]
        state = "ok"
        if not len(read):
            state = "blind"
        elif len(read) > 1 and np.ptp(read) == 0:
            state = {reach: "never an echo", 0: "always too close"}.get(read[0], "never changes")
        found.append(
            {
                "name": name,
                "median": float(np.median(read)) if len(read) else None,
                "no_echo": float((read >= reach).mean()) if len(read) else None,
                "too_close": float((read == 0).mean()) if len(read) else None,
                "jumps": float(jumps.mean()) if len(read) and len(jumps) else None,
                "state": state,
            }
        )
    return found
