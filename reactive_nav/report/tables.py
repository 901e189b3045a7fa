"""Results as tables of text, for the terminal and for reports alike."""

from dataclasses import dataclass
from typing import Any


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


def pace(scores: dict[str, Any]) -> str:
    interval = scores["pace_interval"]
    return f"{scores['pace']:.3f}" + ("" if interval is None else f" ± {interval:.3f}")


def driving_table(
    results: list[dict[str, Any]], title: str = "Driving", **extra: list[str]
) -> Table:
    """A row for each policy. Keyword arguments are further columns."""
    columns = {
        "Policy": [r["policy"] for r in results],
        **extra,
        "Pace, m/s": [pace(r) for r in results],
        "Contacts": [f"{r['contacts']} of {r['episodes']}" for r in results],
        "Distance, m": [f"{r['distance']:,.1f}" for r in results],
        "Stalled": [percent(r["stalled_fraction"]) for r in results],
        "Guard acted": [percent(r["guard_fraction"]) for r in results],
    }
    if all(r["cells_visited"] is not None for r in results):
        columns["Cells visited"] = [f"{r['cells_visited']:.1f}" for r in results]
    return Table(title, list(columns), list(map(list, zip(*columns.values(), strict=True))))


def verdict(results: list[dict[str, Any]]) -> str:
    """Which policy to use: the fewest contacts first, then the most ground covered."""
    key = "pace" if results[0]["cells_visited"] is None else "cells_visited"
    best, *others = sorted(results, key=lambda r: (r["contacts"], -r[key]))
    merit = f"pace of {pace(best)} m/s" if key == "pace" else f"{best[key]:.1f} cells an episode"
    touched = f"{best['contacts']} contacts" if best["contacts"] else "no contact"
    summary = f"{merit}, {touched}, stalled {percent(best['stalled_fraction'])} of the time"
    if not others:
        return f"{best['policy']}: {summary}."
    rivals = [
        r["policy"]
        for r in others
        if key == "pace"
        and r["contacts"] == best["contacts"]
        and best[key] - r[key]
        <= (best["pace_interval"] or 0.05 * best[key]) + (r["pace_interval"] or 0)
    ]
    doubt = f" This run cannot tell it from {', '.join(rivals)}." if rivals else ""
    return f"{best['policy']} drove best: {summary}.{doubt}"


def balance_table(balance: dict[str, int]) -> Table:
    total = sum(balance.values())
    rows = [[name, str(count), percent(count / total)] for name, count in balance.items()]
    return Table("Class balance", ["Class", "Rows", "Share"], rows)
