"""From files to a data set: tables, recordings and bags alike."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reactive_core.bags.recording import TABLE_NAME
from reactive_core.data.dataset import Dataset, join
from reactive_core.data.labels import UNLABELLED, Labeller, unlike_the_driver
from reactive_core.errors import InputError
from reactive_core.files import bundled
from reactive_core.policy import Side
from reactive_core.robot import Robot, load_robot
from reactive_nav.teachers import labeller_for, teacher_for

BAG_SUFFIXES = (".db3", ".mcap", ".zstd", ".bag", ".yaml")
TABLE_SUFFIXES = (".csv", ".tsv", ".data", ".arff")


def load_data(
    *paths: str | Path,
    robot: str | Path | Robot | None = None,
    labels: str | None = None,
    side: Side = "left",
    classes: Sequence[str] = (),
    topic: str = "",
) -> Dataset:
    """Read and join tables, recordings and bags.

    A table that names no robot is the SCITOS's. `labels` are `cmd_vel` or a policy; by default a
    table keeps its own, and a bag gets the rule's. `classes` names a table's numeric labels, where
    its distances do not.
    """
    if not paths:
        raise InputError("no data was given")
    known = load_robot(robot) if robot else None
    parts = []
    for path in files_of(paths):
        if not is_bag(path):
            parts.append(_labelled(_from_table(path, known, classes), path, labels, side))
        elif known:
            parts.append(_from_bag(path, known, labeller_for(known, labels, side), topic))
        else:
            raise InputError(f"{path}: a bag does not say what robot made it; give --robot")
    return join(parts)


def is_bag(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in BAG_SUFFIXES


def files_of(paths: Sequence[str | Path]) -> list[Path]:
    return [found for given in paths for found in _expand(Path(given).expanduser())]


def _expand(path: Path) -> list[Path]:
    """A recording stands for its table, and a folder of recordings for all of theirs."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    if tables := [*path.glob(TABLE_NAME), *sorted(path.glob(f"*/{TABLE_NAME}"))]:
        return [table for table in tables if table.stat().st_size] or tables
    inside = sorted(path.iterdir())
    tables = [file for file in inside if file.suffix.lower() in TABLE_SUFFIXES]
    if tables and not any(file.suffix.lower() in BAG_SUFFIXES for file in inside):
        listed = ", ".join(table.name for table in tables[:8])
        raise InputError(f"{path}: is no bag or recording; name the tables to read, of {listed}")
    return [path]


def _from_bag(path: Path, robot: Robot, labeller: Labeller, topic: str) -> Dataset:
    from reactive_core.bags.bag import Bag
    from reactive_core.bags.importer import Importer

    importer = Importer(robot, labeller, topic)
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


def _labelled(data: Dataset, path: Path, source: str | None, side: Side) -> Dataset:
    """A table's rows with the labels of `source`, or else with its own."""
    if not source:
        walls = not data.robot.sensing.infrared
        warnings = unlike_the_driver(data, teacher_for(data.robot)) if walls else []
        return replace(data, notes=(*data.notes, *(f"{path}: {text}" for text in warnings)))
    labeller, bag = labeller_for(data.robot, source, side), path.with_name("bag")
    if path.name == TABLE_NAME and bag.is_dir():  # which alone has what a joystick sent
        return _from_bag(bag, data.robot, labeller, "")
    if not labeller.policy and not {"applied_v", "applied_w"} <= set(data.columns):
        raise InputError(f"{path}: has no commands (applied_v, applied_w) to take labels from")
    labels = labeller.label(data)
    counts = {why: int((labels == key).sum()) for key, why in UNLABELLED.items()}
    dropped = [f"{path}: dropped {count} rows {why}" for why, count in counts.items() if count]
    if (labels < 0).all():
        raise InputError(f"{dropped[0]}, and none is left")
    data = replace(data, labels=labels, actions=labeller.teacher.actions)
    return replace(data[labels >= 0], notes=(*data.notes, *dropped))
