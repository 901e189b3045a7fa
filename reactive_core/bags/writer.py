"""Writes a rosbag2 MCAP that is a whole, valid bag after every flush.

Each flush appends the new records together with a closing footer, and the next flush writes over
that footer. A kill can cut a write between two pages, so the writes are ordered to leave a bag
that needs no repair wherever they stop.
"""

import io
import struct
from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from mcap.writer import CompressionType, Writer
from rosbags.typesys import Stores, get_typestore

from reactive_core.files import extend, write_text

FOOTER = struct.Struct("<BQQQI8s")
MAGIC = b"\x89MCAP0\r\n"
# A data-end record with no checksum, and a footer that points to no summary.
TRAILER = struct.pack("<BQI", 0x0F, 4, 0) + FOOTER.pack(0x02, 20, 0, 0, 0, MAGIC)
FILLER = struct.pack("<BQ", 0x80, len(TRAILER)) + bytes(len(TRAILER))  # a record that readers skip
PAGE = 4096
METADATA_VERSION = 5  # which every distribution since Humble reads


class _Pending(io.BytesIO):
    """What is not yet on disk. Positions count from the start of the file."""

    written = 0

    def tell(self) -> int:
        return self.written + super().tell()


class BagWriter:
    def __init__(self, folder: Path, humble: bool) -> None:
        """`humble` says that Range messages have no `variance`."""
        folder.mkdir()
        self.path = folder / f"{folder.name}_0.mcap"
        self._file = self.path.open("xb", buffering=0)
        self._pending = _Pending()
        self._types = get_typestore(Stores.ROS2_HUMBLE if humble else Stores.ROS2_JAZZY)
        self._writer: Any = Writer(self._pending, compression=CompressionType.NONE)
        self._writer.start(profile="ros2", library="reactive_nav")
        self._schemas: dict[str, int] = {}
        self._topics: dict[int, dict[str, str]] = {}
        self._counts: Counter[int] = Counter()
        self._span: tuple[int, int] | None = None
        self.flush()

    def add_topic(self, name: str, message_type: str, reliable: bool, latched: bool) -> int:
        if message_type not in self._schemas:
            text, _ = self._types.generate_msgdef(message_type, ros_version=2)
            schema = self._writer.register_schema(message_type, "ros2msg", text.encode())
            self._schemas[message_type] = schema
        offered = {"offered_qos_profiles": _qos(reliable, latched)}
        channel: int = self._writer.register_channel(
            name, "cdr", self._schemas[message_type], offered
        )
        self._topics[channel] = {"name": name, "type": message_type, **offered}
        return channel

    def write(self, channel: int, nanoseconds: int, data: bytes) -> None:
        self._writer.add_message(channel, nanoseconds, data, nanoseconds)
        self._counts[channel] += 1
        first, last = self._span or (nanoseconds, nanoseconds)
        self._span = min(first, nanoseconds), max(last, nanoseconds)

    def flush(self) -> None:
        self._writer.flush()
        if self._pending.tell() % PAGE + len(TRAILER) > PAGE:  # the trailer must change in one go
            self._pending.write(FILLER)
        self._commit(TRAILER)

    def close(self) -> None:
        """Add the index, which lets players seek."""
        with self._file:
            self._writer.finish()
            self._commit(b"")

    def _commit(self, trailer: bytes) -> None:
        records, at = self._pending.getvalue(), self._pending.written
        extend(self._file, at, _in_safe_order(records + trailer, at), TRAILER)
        self._pending.written += len(records)
        self._pending.seek(0)
        self._pending.truncate()
        write_text(self.path.with_name("metadata.yaml"), self._metadata())

    def _metadata(self) -> str:
        first, last = self._span or (0, 0)

        def extent() -> dict[str, Any]:
            return {
                "starting_time": {"nanoseconds_since_epoch": first},
                "duration": {"nanoseconds": last - first},
                "message_count": self._counts.total(),
            }

        topics = [
            {
                "topic_metadata": {**topic, "serialization_format": "cdr"},
                "message_count": self._counts[channel],
            }
            for channel, topic in self._topics.items()
        ]
        information = {
            "version": METADATA_VERSION,
            "storage_identifier": "mcap",
            **extent(),
            "topics_with_message_count": topics,
            "compression_format": "",
            "compression_mode": "",
            "relative_file_paths": [self.path.name],
            "files": [{"path": self.path.name, **extent()}],
        }
        content = {"rosbag2_bagfile_information": information}
        return yaml.dump(content, Dumper=yaml.CSafeDumper, sort_keys=False)


def _in_safe_order(content: bytes, at: int) -> list[tuple[int, bytes]]:
    """The writes that replace the trailer at `at` with `content`.

    A stand-in footer comes first. It calls all from `at` on a summary, which hides that part from
    readers of messages while it is unfinished.
    """
    body, footer = len(TRAILER), len(content) - FOOTER.size
    if at == 0 or footer < body:  # a new file, or nothing to add
        return [(0, content)]
    return [
        (footer, FOOTER.pack(0x02, 20, at, 0, 0, MAGIC)),
        (body, content[body:footer]),
        (0, content[:body]),
        (footer, content[footer:]),
    ]


def _qos(reliable: bool, latched: bool) -> str:
    """In rosbag2's numeric form, which the later distributions still read."""
    forever = {"sec": 9223372036, "nsec": 854775807}
    profile = {
        "history": 1,
        "depth": 10,
        "reliability": 1 if reliable else 2,
        "durability": 1 if latched else 2,
        "deadline": dict(forever),
        "lifespan": dict(forever),
        "liveliness": 1,
        "liveliness_lease_duration": dict(forever),
        "avoid_ros_namespace_conventions": False,
    }
    return yaml.safe_dump([profile], sort_keys=False)
