"""Reading within limits, writing atomically, and finding the bundled data."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

from reactive_core.errors import InputError, suggestion

MEGABYTE = 1 << 20


def check_size(path: Path, limit: int) -> None:
    if not path.is_file():
        # A node's folder may not be the user's.
        where = "" if path.is_absolute() else f", looking from {Path.cwd()}"
        raise InputError(f"{path}: {'is not a file' if path.exists() else f'no such file{where}'}")
    if path.stat().st_size > limit:
        raise InputError(f"{path}: larger than the limit of {limit // MEGABYTE} MB")


def read_text(path: Path, limit: int) -> str:
    check_size(path, limit)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Give a scratch file that replaces `path` only if the block finishes."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; give a file name")
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("rb") as written:
                os.fsync(written.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def extend(file: BinaryIO, at: int, pieces: list[tuple[int, bytes]], ending: bytes = b"") -> None:
    """Write pieces in turn, each at its distance past `at`, and sync.

    If the disk is full, put back the `ending` that the file had from there on.
    """
    try:
        for distance, content in pieces:
            if os.pwrite(file.fileno(), content, at + distance) < len(content):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    except OSError:
        os.pwrite(file.fileno(), ending, at)
        file.truncate(at + len(ending))
        file.close()
        raise
    os.fsync(file.fileno())


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


@cache
def config_folder() -> Path:
    """`config/` of the checkout, or its copy under the prefix that colcon or pip installed to."""
    root = Path(__file__).resolve().parents[1]
    places = [root, *(prefix / "share/reactive_nav" for prefix in (root, *root.parents))]
    return next(place / "config" for place in places if (place / "config/robots").is_dir())


def bundled(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((config_folder() / folder).glob("*.*"))}


def locate(name: str, folder: str, noun: str, others: tuple[str, ...] = ()) -> Path:
    """The file behind a bundled name or a path. `others` are names that need no file."""
    known = bundled(folder)
    path = Path(name).expanduser()
    if name in known or (name.lower() in known and not path.is_file()):
        return known[name.lower()]
    if path.exists() or path.suffix or len(path.parts) > 1:
        return path
    raise InputError(f"no {noun} named '{name}'; {suggestion(name, [*known, *others])}")
