"""When does memory help? The paper's teacher has none, so its log cannot say.

Here the students read sonars that miss echoes, and the teacher labels from perfect ones.
"""

from typing import Any

from reactive_core.data.scoring import evaluate
from reactive_core.sim.sensors import Conditions
from reactive_nav.policies import load_policy
from reactive_nav.progress import Progress
from reactive_nav.report.page import Section
from reactive_nav.report.plots import curves
from reactive_nav.report.tables import Table, percent
from reactive_nav.reproduce.runs import Split, median, middle
from reactive_nav.simulation import simulate

DROPOUTS = (0.0, 0.2, 0.4, 0.6, 0.75)
NOISE = 3.0  # times the profile's
STUDENTS: dict[str, dict[str, Any]] = {
    "MLP, no memory": {"model": "mlp"},
    "MLP, 4 lags": {"model": "mlp", "lags": 4},
    "Elman": {"model": "elman"},
    "ESN": {"model": "esn"},
}
RULE = "The rule itself"


def memory_experiment(
    seeds: int, jobs: int, progress: Progress
) -> tuple[Section, list[dict[str, Any]]]:
    results = []
    for done, dropout in enumerate(DROPOUTS):
        progress(done, len(DROPOUTS), "When does memory help?")
        options: dict[str, Any] = {
            "conditions": Conditions(NOISE, dropout),
            "guard": False,
            "jobs": jobs,
        }
        log = simulate("rule", seconds=60, episodes=16, record=True, **options).dataset(
            clean_labels=True
        )
        split = Split(log, int(log.starts.nonzero()[0][12]), seeds, jobs).with_seeds(3)
        rule = load_policy("rule")
        found = {RULE: (rule, evaluate(rule, log, len(log) - split.train_rows)["accuracy"])}
        for name, recipe in STUDENTS.items():
            runs = split.runs(name, **recipe)
            found[name] = middle(runs).policy, median(runs)
        drives = simulate(
            [policy for policy, _ in found.values()], seconds=150, episodes=20, seed=1, **options
        )
        for (name, (_, accuracy)), drive in zip(found.items(), drives.scores, strict=True):
            scores = {key: drive[key] for key in ("pace", "contacts", "episodes")}
            results.append({"dropout": dropout, "policy": name, "accuracy": accuracy, **scores})
    return _section(results), results


def _section(results: list[dict[str, Any]]) -> Section:
    names = [RULE, *STUDENTS]
    charts = {
        label: {n: (DROPOUTS, [r[key] for r in results if r["policy"] == n]) for n in names}
        for label, key in (("Accuracy against the clean label", "accuracy"), ("Pace, m/s", "pace"))
    }
    cells = {
        (
            r["dropout"],
            r["policy"],
        ): f"{percent(r['accuracy'])}, {r['pace']:.2f} m/s, {r['contacts']}"
        for r in results
    }
    table = Table(
        f"Accuracy, pace, and contacts in {results[0]['episodes']} unguarded episodes",
        ["Echoes missed", *names],
        [[percent(d, 0), *(cells[d, name] for name in names)] for d in DROPOUTS],
    )

    def gain(dropout: float) -> str:
        plain, *remembering = [r for r in results if r["dropout"] == dropout][1:]
        best = max(remembering, key=lambda r: r["accuracy"])
        return f"{100 * (best['accuracy'] - plain['accuracy']):+.1f} points ({best['policy']})"

    text = (
        "The paper's teacher has no memory, so its log cannot show what memory is worth. Here, in "
        f"simulation, students read noisy sonars that miss echoes, and the teacher labels from "
        f"perfect ones. The best network with memory gains {gain(DROPOUTS[0])} over none when no "
        f"echo is missed at random, and {gain(DROPOUTS[-1])} when {DROPOUTS[-1]:.0%} are."
    )
    plot = curves(
        charts, "Share of echoes missed", "Up to three seeds' median, in the lab.", marker="o"
    )
    return Section("When does memory help?", [text, plot, table])
