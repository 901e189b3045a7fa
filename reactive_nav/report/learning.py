"""The report of `improve`."""

from pathlib import Path
from typing import Any

from reactive_nav.report.tables import Table

MERIT_EXPLAINED = (
    "Merit is the pace as a share of top speed, less penalties for contacts and for the guard "
    "having to act. Both are measured in the training worlds, on episodes that nothing is fitted "
    "to. Prove the result elsewhere with `simulate`."
)


def curve_table(scores: dict[str, Any]) -> Table:
    rows = [
        [
            f"{number}: {point['stage']}{' (kept)' * (point['stage'] == scores['kept'])}",
            f"{point['pace']:.3f}",
            f"{point['merit']:.3f}",
        ]
        for number, point in enumerate(scores["curve"])
    ]
    return Table("Learning curve", ["Stage", "Pace, m/s", "Merit"], rows)


def gain(scores: dict[str, Any]) -> str:
    start, *later = scores["curve"]
    kept = next((point for point in later if point["stage"] == scores["kept"]), None)
    if not kept:
        return "Nothing beat the policy that it started from, which is kept as it was."
    return (
        f"Pace went from {start['pace']:.3f} to {kept['pace']:.3f} m/s, and merit from "
        f"{start['merit']:.2f} to {kept['merit']:.2f}. The policy from {kept['stage']} is kept."
    )


def write_learning_report(name: str, scores: dict[str, Any], path: Path) -> None:
    from reactive_nav.report.page import Section, write_report
    from reactive_nav.report.plots import curves

    stages = [str(number) for number in range(len(scores["curve"]))]
    charts = {
        label: {key: (stages, [point[key] for point in scores["curve"]])}
        for label, key in (("Pace, m/s", "pace"), ("Merit", "merit"))
    }
    plot = curves(charts, "Stage", "DAgger rounds, and then generations of search.", marker="o")
    section = Section("Progress", [plot, curve_table(scores), MERIT_EXPLAINED])
    write_report(path, f"Improving {name}", gain(scores), [section])
