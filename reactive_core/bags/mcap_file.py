"""A bag's MCAP file.

The records are walked here and not by the mcap library, whose readers take several times as long
for each message, and lose the whole last chunk of a file that is cut off.
"""

import io
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import lz4.frame
import zstandard

from reactive_core.bags.storage import Message, Topic
from reactive_core.errors import InputError
from reactive_core.files import MEGABYTE

MAGIC = b"\x89MCAP0\r\n"
FOOTER, SCHEMA, CHANNEL, MESSAGE, CHUNK, STATISTICS, DATA_END = 2, 3, 4, 5, 6, 11, 15
FOOTER_SIZE = 29
RECORD_LIMIT = 512 * MEGABYTE
BATCH = 2000

_record_at = struct.Struct("<BQ").unpack_from
_message_at = struct.Struct("<BQH4xQ").unpack_from
PAYLOAD_AT = 31


class McapFile:
    def __init__(self, path: Path) -> None:
        self.damaged = False
        self._path = path
        self._schemas: dict[int, str] = {}
        self._channels: dict[int, tuple[str, str]] = {}
        self._counts: dict[int, int] | None = None

    def topics(self) -> dict[str, Topic]:
        with self._path.open("rb") as file:
            file.seek(max(file.seek(0, io.SEEK_END) - FOOTER_SIZE - len(MAGIC), 0))
            ending = file.read()
            if ending.endswith(MAGIC) and len(ending) > FOOTER_SIZE and ending[0] == FOOTER:
                summary = struct.unpack_from("<Q", ending, 9)[0]
                for block in self._blocks(file, summary) if 0 < summary < file.tell() else ():
                    self._walk(block, None, [])
        if self._counts is None or not self._channels:  # no summary: count the messages themselves
            counts: dict[int, int] = {}
            for batch in self._batches(None):
                for channel, _, _ in batch:
                    counts[channel] = counts.get(channel, 0) + 1
            self._counts = counts
        topics: dict[str, Topic] = {}
        for channel, (name, kind) in self._channels.items():
            topics.setdefault(name, Topic(kind)).count += self._counts.get(channel, 0)
        return topics

    def batches(self, keys: dict[str, int]) -> Iterator[list[Message]]:
        wanted = {c: keys[name] for c, (name, _) in self._channels.items() if name in keys}
        return self._batches(wanted)

    def _batches(self, wanted: dict[int, int] | None) -> Iterator[list[Message]]:
        batch: list[Message] = []
        with self._path.open("rb") as file:
            for block in self._blocks(file, len(MAGIC)):
                self._walk(block, wanted, batch)
                if len(batch) >= BATCH:
                    yield batch
                    batch = []
        yield batch

    def _blocks(self, file: BinaryIO, start: int) -> Iterator[bytes]:
        """Runs of records: each one at the top level, and the contents of each chunk."""
        file.seek(start)
        while len(head := file.read(9)) == 9:
            kind, size = _record_at(head)
            if kind in (DATA_END, FOOTER):
                return
            if kind == 0 or size > RECORD_LIMIT:
                break
            if kind == CHUNK:
                yield self._unpacked(file.read(size))
            elif kind in (SCHEMA, CHANNEL, MESSAGE, STATISTICS):
                yield head + file.read(size)
            else:
                file.seek(size, io.SEEK_CUR)
        self.damaged = True

    def _unpacked(self, chunk: bytes) -> bytes:
        """The records of a chunk: those before any cut, and none if it is spoilt."""
        try:
            size, checksum, name_size = struct.unpack_from("<16xQII", chunk)
            compression, records = chunk[32 : 32 + name_size], chunk[40 + name_size :]
            if size > RECORD_LIMIT:
                raise InputError(f"{self._path}: a chunk is above the limit of 512 MB")
            if compression == b"zstd":
                records = zstandard.ZstdDecompressor().stream_reader(records).read(size)
            if compression == b"lz4":
                records = bytes(lz4.frame.LZ4FrameDecompressor().decompress(records, size))
            if len(records) < size or checksum in (0, zlib.crc32(records)):
                return records
        except (struct.error, zstandard.ZstdError, RuntimeError):
            pass
        self.damaged = True
        return b""

    def _walk(self, block: bytes, wanted: dict[int, int] | None, batch: list[Message]) -> None:
        """Add a block's wanted messages to `batch`; with none named, every one without its data."""
        at, size = 0, len(block)
        padded = block + bytes(PAYLOAD_AT)  # so that any record can be read as if it were a message
        while at < size:
            kind, length, channel, time = _message_at(padded, at)
            end = at + 9 + length
            if end > size:
                self.damaged = True
                return
            if kind != MESSAGE:
                self._note(kind, block[at + 9 : end])
            elif wanted is None:
                batch.append((channel, time, b""))
            elif channel in wanted:
                batch.append((wanted[channel], time, block[at + PAYLOAD_AT : end]))
            at = end

    def _note(self, kind: int, record: bytes) -> None:
        try:
            if kind == SCHEMA:
                number, size = struct.unpack_from("<HI", record)
                self._schemas[number] = record[6 : 6 + size].decode()
            elif kind == CHANNEL:
                number, schema, size = struct.unpack_from("<HHI", record)
                self._channels[number] = (
                    record[8 : 8 + size].decode(),
                    self._schemas.get(schema, ""),
                )
            elif kind == STATISTICS:
                size = struct.unpack_from("<I", record, 42)[0]
                self._counts = dict(struct.iter_unpack("<HQ", record[46 : 46 + size])) or None
        except (struct.error, UnicodeDecodeError):
            self.damaged = True
