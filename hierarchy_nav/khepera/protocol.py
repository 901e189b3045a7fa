"""Commands and replies. The same letter means different things to different models."""

import re
from dataclasses import dataclass

# These three mean the same to every model.
VERSION, PROXIMITY, SET_SPEED = "B", "N", "D"
LINE_LIMIT = 200


@dataclass(frozen=True)
class Model:
    name: str
    version: str
    """What its reply to `B` looks like."""
    sensors: int
    read_counters: str
    """A Khepera I's letter for this sets a Khepera IV's motor gains."""
    speed_unit: float  # m/s
    top_speed: int
    counter_unit: float  # m
    baud: int
    stop_bits: int


MODELS = {
    "khepera": Model("Khepera I or II", r"b,\d+\.\d+,\d+\.\d+", 8, "H", 0.008, 127, 8e-5, 9600, 2),
    "khepera4": Model("Khepera IV", r"b,[A-Z],\d+", 12, "R", 0.000678, 1200, 6.782e-6, 115200, 1),
}


def request(letter: str, *values: int) -> bytes:
    return (",".join([letter, *map(str, values)]) + "\r").encode()


def numbers_in(line: bytes, letter: str, count: int) -> list[int] | None:
    """The numbers of a whole, well-formed reply to `letter`, or None for anything else."""
    text = line.decode("ascii", "replace")
    if not re.fullmatch(rf"{letter.lower()}(, *-?\d{{1,10}}){{{count}}}\r?\n", text):
        return None
    return [int(value) for value in text.split(",")[1:]]


def model_of(version: bytes) -> Model | None:
    text = version.decode("ascii", "replace").strip()
    return next((model for model in MODELS.values() if re.fullmatch(model.version, text)), None)
