"""What a closed-loop search may change in each kind of policy."""

import json
from typing import Any

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.documents import to_json
from reactive_core.policy import PolicyFile
from wall_follow_nn.pid import PidSettings
from wall_follow_nn.rule import Speeds

FACTOR_SPREAD = 0.3  # one unit of search multiplies a setting by e to this power
WEIGHT_SPREAD = 0.02  # or adds this to a pilot's output weight
SPEEDS: list[tuple[str, ...]] = [("speeds", name) for name in Speeds.__annotations__]
FACTORS: dict[str, list[tuple[str, ...]]] = {
    "rule": [("front_stop",), ("near",), ("far",), *SPEEDS],
    "classifier": SPEEDS,
    "pid": [(name,) for name in PidSettings.__annotations__],
}


class Knobs:
    def __init__(self, file: PolicyFile) -> None:
        self._file = file
        self._settings = to_json(file.settings)
        if file.kind == "pilot":
            self.count = 2 * (len(json.loads(self._settings)["second"]["thresholds"]) + 1)
        else:
            self.count = len(FACTORS[file.kind])

    def turned(self, turns: Floats) -> PolicyFile:
        """The policy with every knob turned from where it was."""
        settings: dict[str, Any] = json.loads(self._settings)
        if self._file.kind == "pilot":
            output, change = settings["output"], WEIGHT_SPREAD * turns.reshape(2, -1)
            # Hidden units rest at a half, so the threshold follows the weights to stay level.
            shift = change[:, -1] + change[:, :-1].sum(axis=1) / 2
            output["weights"] = (output["weights"] + change[:, :-1]).round(5).tolist()
            output["thresholds"] = (output["thresholds"] + shift).round(5).tolist()
        for (*section, name), turn in zip(FACTORS.get(self._file.kind, []), turns, strict=False):
            holder = settings[section[0]] if section else settings
            holder[name] = float(f"{holder[name] * np.exp(FACTOR_SPREAD * turn):.4g}")
        return PolicyFile(**{**dict(self._file), "settings": settings})
