"""Which policy to use, and why, in a few sentences."""

from typing import Any

from reactive_nav.report.tables import INTERVALS, percent, with_interval

STUCK = 0.1  # of the time
LONE_DOUBT = 0.05  # of the score, where one episode gives no interval

Scores = dict[str, Any]


def verdict(results: list[Scores]) -> str:
    """The fewest contacts come first, and then the most ground covered."""
    key = "pace" if results[0]["cells_visited"] is None else "cells_visited"
    best, *others = sorted(results, key=lambda r: (r["contacts"], -r[key]))
    name, summary = best["policy"], _summary(best, key)
    if not others:
        choice = f"{name}: {summary}."
    elif best["contacts"]:
        choice = f"Every policy touched a wall. {name} did least badly: {summary}."
    elif level := [r["policy"] for r in others if _is_level(best, r, key)]:
        choice = f"This run cannot tell {name} from {', '.join(level)}. {name}: {summary}."
    else:
        choice = f"{name} drove best: {summary}."
    return " ".join([choice, *filter(None, map(_trouble, results))])


def _summary(scores: Scores, key: str) -> str:
    merit = f"pace of {with_interval(scores, key, 3)} m/s"
    if key != "pace":
        merit = f"{with_interval(scores, key, 1)} cells an episode"
    touched = f"a contact in {scores['contacts']} of {scores['episodes']} episodes"
    stalled = f"stalled {percent(scores['stalled_fraction'])} of the time"
    return f"{merit}, {touched if scores['contacts'] else 'no contact'}, {stalled}"


def _is_level(best: Scores, other: Scores, key: str) -> bool:
    doubt = (best[INTERVALS[key]] or LONE_DOUBT * best[key]) + (other[INTERVALS[key]] or 0)
    return bool(not other["contacts"] and best[key] - other[key] <= doubt)


def _trouble(scores: Scores) -> str:
    if scores["not_finite_steps"]:
        return f"{scores['not_finite_steps']} of {scores['policy']}'s commands were not finite."
    if min(scores["stalled_fraction"], scores["guard_fraction"]) > STUCK:
        return f"{scores['policy']} gets stuck, asking for moves that the guard must refuse."
    return ""
