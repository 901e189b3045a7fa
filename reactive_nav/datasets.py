"""From files to a data set: tables, recordings and bags alike."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from reactive_core.bags.recording import TABLE_NAME
from reactive_core.data.dataset import Dataset, join
from reactive_core.errors import InputError
from reactive_core.files import bundled
from reactive_core.policy import Side
from reactive_core.robot import Robot, load_robot
from reactive_nav.policies import load_policy
from reactive_nav.teachers import teacher_for

if TYPE_CHECKING:
    from reactive_core.bags.importer import Importer

BAG_SUFFIXES = (".db3", ".mcap", ".zstd", ".bag", ".yaml")


def load_data(
    *paths: str | Path,
    robot: str | Path | Robot | None = None,
    labels: str | None = None,
    side: Side = "left",
    classes: Sequence[str] = (),
    topic: str = "",
) -> Dataset:
    """Read and join tables, recordings and bags.

    A table that names no robot is the SCITOS's. A bag's `labels` are `cmd_vel` or a policy, by
    default the rule. `classes` names a table's numeric labels, where its distances do not.
    """
    if not paths:
        raise InputError("no data was given")
    known = load_robot(robot) if robot else None
    parts = []
    for path in files_of(paths, labels):
        if is_bag(path):
            if not known:
                raise InputError(f"{path}: a bag does not say what robot made it; give --robot")
            parts.append(_from_bag(path, importer_for(known, labels, side, topic)))
        elif labels:
            raise InputError(f"{path}: a table has its labels already; --labels is for bags")
        else:
            parts.append(_from_table(path, known, classes))
    return join(parts)


def importer_for(robot: Robot, labels: str | None, side: Side, topic: str) -> "Importer":
    from reactive_core.bags.importer import Importer

    name = labels or ("hierarchy" if robot.sensing.infrared else "rule")
    labeller = None if name == "cmd_vel" else load_policy(name, robot, side)
    return Importer(robot, teacher_for(robot, side), labeller, topic)


def is_bag(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in BAG_SUFFIXES


def files_of(paths: Sequence[str | Path], labels: str | None = None) -> list[Path]:
    return [found for given in paths for found in _expand(Path(given).expanduser(), labels)]


def _expand(path: Path, labels: str | None) -> list[Path]:
    """A recording stands for its table, unless it is to be relabelled; a folder, for all in it."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    tables = (
        [*path.glob(TABLE_NAME), *sorted(path.glob(f"*/{TABLE_NAME}"))] if path.is_dir() else []
    )
    if labels:
        return [table.parent for table in tables] or [path]
    return [table for table in tables if table.stat().st_size] or tables or [path]


def _from_bag(path: Path, importer: "Importer") -> Dataset:
    from reactive_core.bags.bag import Bag

    with Bag(path) as bag:
        parts = list(importer.rows(bag))
    dropped = [f"{path}: dropped {count} rows {why}" for why, count in importer.dropped.items()]
    return replace(join(parts, continuous=True), notes=(*importer.notes, *dropped))


def _from_table(path: Path, robot: Robot | None, classes: Sequence[str]) -> Dataset:
    from reactive_core.data import reading
    from reactive_core.data.table import read_table, word
    from wall_follow_nn.logs import wall_dataset

    table, notes = reading.without_torn_row(read_table(path))
    named = reading.robot_named_in(table)
    if robot and named not in (None, word(robot.name)):
        raise InputError(f"{path}: was recorded on {named}, not on {robot.name}")
    if not robot and named and named not in bundled("robots"):
        raise InputError(f"{path}: was recorded on {named}; give its profile with --robot")
    robot = robot or load_robot(named or "scitos_g5")
    if robot.sensing.infrared:
        data = reading.named_dataset(table, robot)
    else:
        data = wall_dataset(table, robot, classes)
    return replace(data, notes=(*notes, *data.notes))
