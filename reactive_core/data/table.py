"""Delimited text as people save it: any common separator, titles, blank rows, ARFF."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from reactive_core.arrays import Floats
from reactive_core.errors import InputError
from reactive_core.files import MEGABYTE, check_size

SIZE_LIMIT = 4096 * MEGABYTE
COLUMN_LIMIT = 1000
ROW_LIMIT, CELL_LIMIT = 20_000_000, 500_000_000
LINE_LIMIT = 100_000  # characters
HEAD_LINES, SAMPLE_LINES = 2000, 60  # the data must begin within these, comments aside
WHITESPACE = r"\s+"
REMARK = re.compile(r"$|[%@]|#(?![A-Z/0]+[!?]|N/A)")  # but not a spreadsheet's #DIV/0!
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|[-+]?inf(inity)?|nan", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    path: Path
    frame: pd.DataFrame
    """Indexed by line number. Names are in lower case, or positions if there is no header."""

    def fault(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.path}: line {self.frame.index[row]}: {cause}")

    def numbers(self, column: str) -> Floats:
        """A column as numbers, with NaN for empty cells."""
        cells = self.frame[column]
        if cells.dtype.kind in "fiu":
            return cells.to_numpy(float)
        text = cells.astype("string").str.strip().str.replace(",", ".", regex=False)
        values = pd.to_numeric(text, errors="coerce").to_numpy(float, na_value=np.nan)
        wrong = np.isnan(values) & ~text.fillna("").str.lower().isin(["", "nan"]).to_numpy()
        if wrong.any():
            row = int(wrong.argmax())
            raise self.fault(row, f"column {column}: {str(cells.iloc[row])[:40]!r} is not a number")
        return values

    def is_text(self, column: str) -> bool:
        """Whether a named column, such as one of notes, has words and no numbers."""
        cells = self.frame[column].dropna()[:100].astype(str)
        return not (column.isdigit() or cells.empty or cells.str.contains(r"^\W*\d").any())

    def filled(self, column: str) -> Floats:
        values = self.numbers(column)
        if np.isnan(values).any():
            raise self.fault(int(np.isnan(values).argmax()), f"column {column} has no value")
        return values


def read_table(path: Path) -> Table:
    check_size(path, SIZE_LIMIT)
    try:
        with path.open(encoding="utf-8-sig") as text:
            head = list(islice(iter(lambda: text.readline(LINE_LIMIT), ""), HEAD_LINES))
        first, separator = _first_row(head, path)
        names = _header(head[:first], separator, len(_split(head[first], separator)))
        _check_shape(path, len(names))
        frame = pd.read_csv(
            path,
            sep=separator,
            skiprows=first,
            names=[*map(str, range(len(names) + 1))],  # one spare, to catch a row that is too long
            index_col=False,
            encoding="utf-8-sig",
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
        )
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8 CSV") from None
    except (pd.errors.ParserError, csv.Error) as error:
        raise InputError(f"{path}: {str(error).split('C error: ')[-1].strip()}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    frame.index += first + 1
    frame = frame[~_is_remark(frame)]
    if (spare := frame.pop(str(len(names))).dropna()).size:
        raise InputError(f"{path}: line {spare.index[0]}: more than {len(names)} values")
    frame.columns = pd.Index(names)
    unused = [name for name in names if name.isdigit() and frame[name].isna().all()]
    frame = frame.drop(columns=unused)
    if frame.columns.has_duplicates:
        raise InputError(
            f"{path}: two columns are named {frame.columns[frame.columns.duplicated()][0]}"
        )
    return Table(path, frame)


def word(text: object) -> str:
    """A name or label without its case, quotes, unit in brackets or choice of separator."""
    bare = re.sub(r"\(.*\)|\[.*\]", "", str(text).lower())
    return re.sub(r"[\W_]+", "_", bare).strip("_")


def _check_shape(path: Path, columns: int) -> None:
    if columns > COLUMN_LIMIT:
        raise InputError(f"{path}: more than the limit of {COLUMN_LIMIT} columns")
    with path.open("rb") as file:
        rows = sum(block.count(b"\n") for block in iter(lambda: file.read(MEGABYTE), b""))
    if rows > ROW_LIMIT or rows * columns > CELL_LIMIT:
        raise InputError(
            f"{path}: more than the limit of {ROW_LIMIT:,} lines or {CELL_LIMIT:,} cells"
        )


def _is_remark(frame: pd.DataFrame) -> "pd.Series[bool]":
    """Rows that are blank, or are comments."""
    first = frame.iloc[:, 0]
    remark = frame.isna().all(axis=1)
    if first.dtype.kind not in "fiu":
        text = first.fillna("").astype(str).str.strip()
        alone = frame.iloc[:, 1:].isna().all(axis=1)
        remark |= text.str.match(REMARK.pattern) & ((text != "") | alone)
    return remark


def _split(line: str, separator: str) -> list[str]:
    if separator == WHITESPACE:
        return line.split()
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _first_row(lines: list[str], path: Path) -> tuple[int, str]:
    """The first line of data, and the separator. Most lines decide, so that a title cannot."""
    filled = [(n, line) for n, line in enumerate(lines) if not REMARK.match(line.strip())]
    shapes = {number: _shape(line) for number, line in filled[:SAMPLE_LINES]}
    common = Counter(filter(None, reversed(shapes.values()))).most_common(1)
    if not common:
        raise InputError(f"{path}: no rows of numbers found")
    separator, width = shape = common[0][0]
    for number, line in filled:
        cells = [cell for cell in _split(line, separator) if cell]
        # A row with a typing error is still a row, and must not pass for a header.
        fractions = any(NUMBER.fullmatch(cell) and not cell.isdigit() for cell in cells)
        if shapes[number] == shape or (fractions and len(cells) > width / 2):
            return number, separator
    raise AssertionError


def _shape(line: str) -> tuple[str, int] | None:
    """The separator and the number of values, if the line is mostly numbers."""
    for separator in (";", "\t", "|", ",", WHITESPACE):
        cells = [cell for cell in _split(line, separator) if cell]
        if len(cells) >= 3 and sum(bool(NUMBER.fullmatch(c)) for c in cells) >= 2 * len(cells) / 3:
            return separator, len(cells)
    return None


def _header(above: list[str], separator: str, width: int) -> list[str]:
    """Column names from the lines above the data, with positions where there are none."""
    names = [line.split()[1] for line in above if re.match(r"@attribute\s+\S", line.lower())]
    if not names:
        rows = [_split(line.lstrip("# "), separator) for line in above]
        wide = [row for row in rows if sum(map(bool, row)) > width / 2]
        # The nearest row names the columns, unless it repeats itself, as a row of units does.
        names = max(reversed(wide), key=lambda row: len(set(row)), default=[])
    names += [""] * (width - len(names))
    return [word(name) or str(position + 1) for position, name in enumerate(names)]
