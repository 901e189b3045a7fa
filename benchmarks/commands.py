"""Whole processes: cold, with no machine code cached, and warm."""

import tempfile
from pathlib import Path

from benchmarks.common import process, row, table


def main(data):
    with tempfile.TemporaryDirectory() as name:
        folder, real = Path(name), data / "uci/sensor_readings_24.data"
        log, large, policy = folder / "log.csv", folder / "large.csv", folder / "p.json"
        list(process("simulate", "rule", "--episodes", 2, "--record", log))
        list(process("simulate", "rule", "--episodes", 20, "--record", large))
        log = real if real.exists() else log
        commands = {
            "`--help`": ["--help"],
            "`train --model mlp`": ["train", log, "--model", "mlp", "--out", policy],
            "  on ten times the rows": ["train", large, "--model", "mlp", "--out", policy],
            "`train --model elman --method paper`": [
                "train",
                log,
                "--model",
                "elman",
                "--method",
                "paper",
                "--out",
                policy,
            ],
            "`evaluate`": ["evaluate", "mlp", log],
            "`inspect`": ["inspect", log],
            "`simulate pilot`": ["simulate", "pilot"],
            "  with ten times the episodes": ["simulate", "pilot", "--episodes", 100],
            "`grow`": ["grow", "hierarchy", "--out", policy],
            "`demo`": ["demo", "--out", folder],
            "`reproduce wall-following`": [
                "reproduce",
                "wall-following",
                "--out",
                folder,
                *(["--data", real] if real.exists() else []),
            ],
            "`reproduce hierarchy`": ["reproduce", "hierarchy", "--out", folder],
        }
        table("Command", "Cold, s", "Warm, s", "Peak MB, warm")
        for number, (title, arguments) in enumerate(commands.items()):
            cache = {"NUMBA_CACHE_DIR": str(folder / f"cache{number}")}
            (cold, _), (warm, megabytes) = (process(*arguments, **cache) for _ in range(2))
            row(title, f"{cold:.2f}", f"{warm:.2f}", f"{megabytes:.0f}")
