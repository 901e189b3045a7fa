"""What the two kinds of storage file have in common."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

Message = tuple[int, int, bytes]
"""The caller's key for the topic, the receive time in nanoseconds, and the serialised message."""


@dataclass
class Topic:
    type: str
    count: int = 0


class Storage(Protocol):
    damaged: bool

    def topics(self) -> dict[str, Topic]: ...

    def batches(self, keys: dict[str, int]) -> Iterator[list[Message]]:
        """The messages of the wanted topics as they were received, up to any damage."""
        ...
