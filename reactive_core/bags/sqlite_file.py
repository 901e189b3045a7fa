"""A bag's SQLite file, which is never written to."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from reactive_core.bags.storage import Message, Topic
from reactive_core.errors import InputError

BATCH = 2000


class SqliteFile:
    def __init__(self, path: Path, scratch: Path) -> None:
        self.damaged = False
        self._name = path
        journal = Path(f"{path}-wal")
        if journal.exists() and journal.stat().st_size:  # a crash left the newest messages there
            shutil.copyfile(journal, scratch / journal.name)
            self._uri = Path(shutil.copyfile(path, scratch / path.name)).resolve().as_uri()
        else:
            self._uri = path.resolve().as_uri() + "?mode=ro&immutable=1"

    def _connect(self) -> "closing[sqlite3.Connection]":
        connection = sqlite3.connect(self._uri, uri=True)
        connection.execute("PRAGMA writable_schema = ON")  # lets a file that is cut short open
        return closing(connection)

    def _listing(self) -> list[tuple[int, str, str]]:
        try:
            with self._connect() as database:
                rows = database.execute("SELECT id, name, type FROM topics")
                return [(int(number), str(name), str(kind)) for number, name, kind in rows]
        except (sqlite3.DatabaseError, TypeError, ValueError) as error:
            raise InputError(f"{self._name}: not a readable rosbag2 database: {error}") from None

    def topics(self) -> dict[str, Topic]:
        counts: dict[int, int] = {}
        listing = self._listing()
        try:
            with self._connect() as database:
                query = "SELECT topic_id, count(*) FROM messages GROUP BY topic_id"
                counts.update(database.execute(query))
        except sqlite3.DatabaseError:
            for batch in self._rows("SELECT topic_id, 0, '' FROM messages"):
                for number, _, _ in batch:
                    counts[number] = counts.get(number, 0) + 1
        return {name: Topic(kind, counts.get(number, 0)) for number, name, kind in listing}

    def batches(self, keys: dict[str, int]) -> Iterator[list[Message]]:
        wanted = {number: keys[name] for number, name, _ in self._listing() if name in keys}
        if wanted:
            key = " ".join(f"WHEN {number} THEN {key}" for number, key in wanted.items())
            yield from self._rows(
                f"SELECT CASE topic_id {key} END, timestamp, data FROM messages "
                f"WHERE topic_id IN ({', '.join(map(str, wanted))}) "
                "AND typeof(timestamp) = 'integer' AND typeof(data) = 'blob'"
            )

    def _rows(self, query: str) -> Iterator[list[Message]]:
        batch: list[Message] = []
        try:
            with self._connect() as database:
                rows = database.execute(query)
                while True:
                    batch.extend(islice(rows, BATCH))  # keeps the rows that come before any damage
                    if not batch:
                        return
                    yield batch
                    batch = []
        except sqlite3.DatabaseError:
            self.damaged = True
            yield batch
