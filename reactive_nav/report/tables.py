"""Results as tables of text, for the terminal and for reports alike."""

from dataclasses import dataclass
from typing import Any

INTERVALS = {"pace": "pace_interval", "cells_visited": "cells_interval"}


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]


def percent(share: float | None, digits: int = 1) -> str:
    return "-" if share is None else f"{share:.{digits}%}"


def confusion_table(scores: dict[str, Any], title: str = "Confusion") -> Table:
    rows = zip(scores["classes"], scores["confusion"], scores["recall"], strict=True)
    return Table(
        f"{title} (a row for each true class)",
        ["", *scores["classes"], "Recall"],
        [[name, *map(str, counts), percent(recall)] for name, counts, recall in rows],
    )


def baselines(scores: dict[str, Any]) -> str:
    return (
        f"always the commonest class scores {percent(scores['majority_accuracy'])}, "
        f"and repeating the last label {percent(scores['repeat_accuracy'])}"
    )


def with_interval(scores: dict[str, Any], key: str, digits: int) -> str:
    interval = scores[INTERVALS[key]]
    return f"{scores[key]:.{digits}f}" + ("" if interval is None else f" ± {interval:.{digits}f}")


def driving_table(
    results: list[dict[str, Any]], title: str = "Driving", **extra: list[str]
) -> Table:
    """A row for each policy. Keyword arguments are further columns."""
    columns = {
        "Policy": [r["policy"] for r in results],
        **extra,
        "Pace, m/s": [with_interval(r, "pace", 3) for r in results],
        "Contacts": [f"{r['contacts']} of {r['episodes']}" for r in results],
        "Distance, m": [f"{r['distance']:,.1f}" for r in results],
        "Stalled": [percent(r["stalled_fraction"]) for r in results],
        "Guard acted": [percent(r["guard_fraction"]) for r in results],
    }
    if all(r["cells_visited"] is not None for r in results):
        columns["Cells visited"] = [with_interval(r, "cells_visited", 1) for r in results]
    return Table(title, list(columns), list(map(list, zip(*columns.values(), strict=True))))


def balance_table(balance: dict[str, int]) -> Table:
    total = sum(balance.values())
    rows = [[name, str(count), percent(count / total)] for name, count in balance.items()]
    return Table("Class balance", ["Class", "Rows", "Share"], rows)
