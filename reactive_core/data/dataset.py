"""A data set: a row per decision, in order of time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from reactive_core.arrays import Flags, Floats, Ints
from reactive_core.errors import InputError
from reactive_core.robot import Robot

RATE_TOLERANCE = 0.2


@dataclass(frozen=True, eq=False)
class Dataset:
    robot: Robot
    time: Floats
    episode: Ints
    ranges: Floats
    """Clean ranges, a column per sensor."""
    labels: Ints
    """Indices into `actions`."""
    actions: tuple[str, ...]
    columns: dict[str, Floats] = field(default_factory=dict)
    """Whatever else is known of each row: stamp, pose, speeds and commands."""
    whole_ring: bool = True
    """False if only each sector's minimum is known, which then stands for all of its sensors."""
    notes: tuple[str, ...] = ()
    """What was assumed or left out on the way here."""

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, rows: "slice | Ints | Flags") -> "Dataset":
        return replace(
            self,
            time=self.time[rows],
            episode=self.episode[rows],
            ranges=self.ranges[rows],
            labels=self.labels[rows],
            columns={name: column[rows] for name, column in self.columns.items()},
        )

    @property
    def starts(self) -> Flags:
        """Whether each row is the first of its episode."""
        return np.concatenate([[True], self.episode[1:] != self.episode[:-1]])[: len(self)]

    @property
    def clock(self) -> Floats:
        """The sensors' own time where it is known, which a slow simulator does not stretch."""
        return self.columns.get("stamp", self.time)

    @property
    def period(self) -> float:
        steps = np.diff(self.clock)[~self.starts[1:]]
        return float(np.median(steps[steps > 0])) if (steps > 0).any() else self.robot.period

    @property
    def velocities(self) -> Floats:
        known = [self.columns.get(name, np.zeros(len(self))) for name in ("v", "w")]
        return np.nan_to_num(np.column_stack(known))

    def balance(self) -> dict[str, int]:
        counts = np.bincount(self.labels, minlength=len(self.actions))
        return dict(zip(self.actions, counts.tolist(), strict=True))

    def at_rate(self, rate: float) -> "Dataset":
        """The same drives with rows repeated or left out, in episodes that were at another rate."""
        picks = []
        for rows in np.split(np.arange(len(self)), np.flatnonzero(self.starts)[1:]):
            clock = self.clock[rows]
            ticks = (clock - clock[0]) * rate
            if ticks[-1] > 0 and abs(ticks[-1] / (len(rows) - 1) - 1) > RATE_TOLERANCE:
                rows = rows[np.searchsorted(ticks, np.arange(int(ticks[-1]) + 1) + 1e-6) - 1]
            picks.append(rows)
        return self[np.concatenate(picks)]


def episodes_of(clock: Floats, given: Ints, period: float) -> Ints:
    """Number the episodes. A gap, a step back in time, or a change in `given` starts a new one."""
    steps = np.diff(clock)
    breaks = (steps < 0) | (steps > gap_limit(period)) | (given[1:] != given[:-1])
    return np.concatenate([[0], np.cumsum(breaks)])[: len(clock)]


def gap_limit(period: float) -> float:
    """A robot stops after half a second of silence, so that is where its memory ends too."""
    return max(0.5, 2.5 * period)


def join(parts: Sequence[Dataset], continuous: bool = False) -> Dataset:
    """One data set. No episode runs from one part into the next, unless they are `continuous`."""
    first = parts[0]
    if len(parts) == 1:
        return first
    for part in parts:
        if part.robot.name != first.robot.name:
            raise InputError(f"the data mixes two robots: {first.robot.name} and {part.robot.name}")
    actions = tuple(dict.fromkeys(action for part in parts for action in part.actions))
    columns = [{**part.columns, "stamp": part.clock} for part in parts]
    shared = [name for name in columns[0] if all(name in other for other in columns)]
    fresh = np.cumsum(np.concatenate([part.starts for part in parts])) - 1
    return Dataset(
        robot=first.robot,
        time=np.concatenate([part.time for part in parts]),
        episode=np.concatenate([part.episode for part in parts]) if continuous else fresh,
        ranges=np.concatenate([part.ranges for part in parts]),
        labels=np.concatenate(
            [np.array([actions.index(a) for a in part.actions])[part.labels] for part in parts]
        ),
        actions=actions,
        columns={name: np.concatenate([other[name] for other in columns]) for name in shared},
        whole_ring=all(part.whole_ring for part in parts),
        notes=tuple(note for part in parts for note in part.notes),
    )
