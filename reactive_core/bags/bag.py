"""A bag as users have it: a folder or a bare file, split, compressed, or cut off."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import zstandard

from reactive_core.bags.mcap_file import MAGIC, RECORD_LIMIT, McapFile
from reactive_core.bags.sqlite_file import SqliteFile
from reactive_core.bags.storage import Message, Storage, Topic
from reactive_core.documents import read_yaml
from reactive_core.errors import InputError

SUFFIXES = (".db3", ".mcap", ".zstd")
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


class Bag:
    """Use it in a `with` block, which clears away any unpacked copies."""

    def __init__(self, path: Path) -> None:
        self.path = path.parent if path.name == "metadata.yaml" else path
        self.topics: dict[str, Topic] = {}
        self._files: dict[Path, Storage] = {}
        self._lost: list[str] = []
        self._scratch = TemporaryDirectory(prefix="reactive_nav_")

    def __enter__(self) -> "Bag":
        try:
            paths = self._storage_paths()
            for path in paths:
                try:
                    self._add(path)
                except InputError as error:
                    if len(paths) == 1:
                        raise
                    self._lost.append(f"{error}; that part is left out")
        except OSError as error:
            raise InputError(f"{error.filename or self.path}: {error.strerror}") from None
        if not self._files:
            raise InputError(self._lost[0].removesuffix("; that part is left out"))
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.cleanup()

    def batches(self, keys: dict[str, int]) -> Iterator[list[Message]]:
        unpack = zstandard.ZstdDecompressor().decompress
        for path, storage in self._files.items():
            for batch in storage.batches(keys):
                if batch and batch[0][2].startswith(ZSTD_MAGIC):  # compressed message by message
                    try:
                        batch = [(k, time, unpack(data, RECORD_LIMIT)) for k, time, data in batch]
                    except zstandard.ZstdError as error:
                        raise InputError(f"{path}: a message is damaged: {error}") from None
                yield batch

    def damage(self) -> list[str]:
        """What is known to be lost."""
        cut = [path.name for path, storage in self._files.items() if storage.damaged]
        if not cut:
            return self._lost
        found = sum(topic.count for topic in self.topics.values())
        listed = self._metadata().get("message_count")
        of = f" of {listed}" if isinstance(listed, int) and listed > found else ""
        return [
            *self._lost,
            f"{self.path}: {', '.join(cut)} is cut off or damaged; recovered {found}{of} messages",
        ]

    def contents(self) -> str:
        filled = [(name, topic) for name, topic in self.topics.items() if topic.count]
        listed = [f"{name} ({t.count} {t.type.split('/')[-1]})" for name, t in filled[:12]]
        return ", ".join(listed) + (f" and {len(filled) - 12} more" if len(filled) > 12 else "")

    def _metadata(self) -> dict[str, object]:
        try:
            information = read_yaml(self.path / "metadata.yaml").get("rosbag2_bagfile_information")
        except InputError:  # the storage files say all that is needed
            return {}
        return information if isinstance(information, dict) else {}

    def _storage_paths(self) -> list[Path]:
        if not self.path.is_dir():
            return [self.path]
        found = [path for path in self.path.iterdir() if path.suffix.lower() in SUFFIXES]
        found = [p for p in found if not (p.suffix == ".zstd" and p.with_suffix("") in found)]
        if not found and (self.path / "bag").is_dir():  # one of our own recordings
            self.path /= "bag"
            return self._storage_paths()
        if not found:
            raise InputError(f"{self.path}: holds no .mcap or .db3 file, so it is no bag")
        listed = self._metadata().get("relative_file_paths")
        names = {path.name.removesuffix(".zstd") for path in found}
        for name in listed if isinstance(listed, list) and len(listed) > len(found) else ():
            if Path(str(name)).name.removesuffix(".zstd") not in names:
                self._lost.append(f"{self.path}: its part {name} is missing")
        return sorted(found, key=lambda p: re.sub(r"\d+", lambda n: n[0].zfill(20), p.name))

    def _add(self, path: Path) -> None:
        storage = self._open(path, path)
        for name, topic in storage.topics().items():
            self.topics.setdefault(name, Topic(topic.type)).count += topic.count
        self._files[path] = storage

    def _open(self, path: Path, shown: Path) -> Storage:
        scratch = Path(self._scratch.name)
        with path.open("rb") as file:
            start = file.read(64)
            if start.startswith(ZSTD_MAGIC) and path == shown:
                file.seek(0)
                try:
                    with (scratch / path.stem).open("wb") as unpacked:
                        zstandard.ZstdDecompressor().copy_stream(file, unpacked)
                except zstandard.ZstdError as error:
                    raise InputError(f"{path}: cannot be unpacked: {error}") from None
                return self._open(scratch / path.stem, shown)
        if start.startswith(MAGIC):
            return McapFile(path)
        if start.startswith(b"SQLite format 3"):
            return SqliteFile(path, scratch)
        if start.startswith(b"version https://git-lfs"):
            raise InputError(
                f"{shown}: is a Git LFS pointer, not the bag itself; run `git lfs pull`"
            )
        if start.startswith(b"#ROSBAG"):
            raise InputError(f"{shown}: is a ROS 1 bag; convert it with `rosbags-convert`")
        raise InputError(f"{shown}: {'is neither MCAP nor SQLite' if start else 'is empty'}")
