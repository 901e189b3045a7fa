"""Freire et al.: Tables I to IV, Figs. 3 to 9, and the sweeps that the paper only mentions."""

from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from reactive_core.data.dataset import Dataset
from reactive_core.errors import InputError
from reactive_nav.datasets import load_data
from reactive_nav.policies import load_policy
from reactive_nav.progress import Progress
from reactive_nav.report.page import Section
from reactive_nav.report.plots import curves, trajectories
from reactive_nav.report.tables import Table, baselines, driving_table, percent
from reactive_nav.reproduce.decisions import decision_plots
from reactive_nav.reproduce.memory import memory_experiment
from reactive_nav.reproduce.published import PUBLISHED
from reactive_nav.reproduce.result import Reproduction
from reactive_nav.reproduce.runs import Run, Split, accuracies, median, middle
from reactive_nav.simulation import simulate
from wall_follow_nn.rule import ACTIONS, default_rule, wall_teacher

ROWS, TRAIN_ROWS = 5456, 4000
LAGS = (0, 1, 2, 3, 5, 9, 34, 49)
WIDTHS = (1, 2, 3, 4, 6, 8)
LOG_FILES = ("sensor_readings_24.data", "sensor_readings_4.data", "sensor_readings_2.data")
WHERE = (
    'The real log is "Wall-Following Robot Navigation Data", data set 194 of the UCI Machine '
    "Learning Repository (Freire, Veloso and Barreto). Unpack it and give the folder with --data."
)
Runs = dict[str, list[Run]]


def reproduce(folder: Path | None, seeds: int, jobs: int, progress: Progress) -> Reproduction:
    data = _log(folder)
    split = Split(data, round(len(data) * TRAIN_ROWS / ROWS), seeds, jobs)
    paper: Runs = {}
    fast: Runs = {}
    with threadpool_limits(1):  # the seeds use the cores
        for done, (name, published) in enumerate(PUBLISHED.items()):
            progress(done, len(PUBLISHED), "Tables I to IV")
            paper[name] = split.runs(name, method="paper", **published.recipe)
            fast[name] = split.runs(name, **published.recipe)
        fast["ESN"] = split.runs("ESN", model="esn")
        fast["SVM"] = split.with_seeds(1).runs("SVM", model="svm")  # which no seed changes
        sweeps = _sweeps(split, progress)
        memory, memory_figures = memory_experiment(seeds, jobs, progress)
    progress(0, 1, "Driving")
    tests, reference = _test_table(split, paper, fast), middle(paper["MLP(2,6,4)"]).test
    driving, driving_section = _driving(paper, fast, jobs)
    setting = (
        f"Trained on the first {split.train_rows} rows and tested on the last {reference['rows']}, "
        f"over {seeds} seeds. On those rows {baselines(reference)}."
    )
    plotted = [middle(paper[name]).policy for name in PUBLISHED if not name.startswith("ME")]
    sections = [
        Section("Tables II and IV: test results", [setting, tests, _confusions(paper)]),
        Section(
            "Where the measurements disagree with the paper", [*_disagreements(data, paper, fast)]
        ),
        driving_section,
        Section("Tables I and III: training results", [_training_table(paper)]),
        Section("Decisions", [decision_plots(plotted, data)]),
        sweeps,
        memory,
    ]
    source = "Measured on the authors' log." if folder else f"Measured on a simulated log. {WHERE}"
    met = [name for name in PUBLISHED if 100 * median(paper[name]) >= PUBLISHED[name].accuracy]
    lead = (
        f"{len(met)} of the paper's {len(PUBLISHED)} networks reach their published accuracy. "
        f"{source}"
    )
    figures = {
        "real_data": bool(folder),
        "published_accuracy": {name: each.accuracy / 100 for name, each in PUBLISHED.items()},
        "paper_accuracy": {name: median(runs) for name, runs in paper.items()},
        "fast_accuracy": {name: median(runs) for name, runs in fast.items()},
        "memory": memory_figures,
    }
    title = "Wall following with short-term memory (Freire et al., 2009)"
    return Reproduction(title, lead, sections, [tests, driving], figures)


def _log(folder: Path | None) -> Dataset:
    if folder is None:
        return simulate("rule", seconds=ROWS / 9, episodes=1, record=True).dataset()
    for path in (folder, *(folder / name for name in LOG_FILES)):
        if path.is_file():
            return load_data(path)
    raise InputError(f"{folder}: holds no {LOG_FILES[0]}. {WHERE}")


def _test_table(split: Split, paper: Runs, fast: Runs) -> Table:
    rows = []
    for name, runs in fast.items():
        row = [name, "-", "-", "-", percent(median(runs), 2), "-", "-"]
        if published := PUBLISHED.get(name):
            worst, best = accuracies(paper[name])[[0, -1]]
            row[1:4] = (
                f"{published.accuracy}%",
                percent(median(paper[name]), 2),
                f"{worst:.1%} to {best:.1%}",
            )
            row[5:] = (
                f"{published.squared_error:.3f}",
                f"{split.squared_error(middle(paper[name])):.3f}",
            )
        rows.append(row)
    columns = ["Network", "Published", "Paper's method", "Its range", "Fast method"]
    return Table("Median test accuracy", [*columns, "MSE published", "MSE measured"], rows)


def _confusions(paper: Runs) -> Table:
    rows = []
    for name, published in PUBLISHED.items():
        pairs = zip(
            ACTIONS["left"], middle(paper[name]).test["confusion"], published.confusion, strict=True
        )
        for action, ours, theirs in pairs:
            rows.append(
                [f"{name}: {action}", *(f"{a} ({b})" for a, b in zip(ours, theirs, strict=True))]
            )
    title = "Confusion of the median seed, with the published counts in brackets"
    return Table(title, ["True class", *ACTIONS["left"]], rows)


def _training_table(paper: Runs) -> Table:
    rows = []
    for name, published in PUBLISHED.items():
        hits = 100 * np.array([run.training for run in paper[name]])
        pairs = zip(
            (hits.mean(), hits.max(), hits.min(), hits.var()), published.training, strict=True
        )
        rows.append([name, *(f"{ours:.4g} ({theirs:g})" for ours, theirs in pairs)])
    title = "Per cent of training rows over the seeds, with the published figures in brackets"
    return Table(title, ["Network", "Mean", "Best", "Worst", "Variance"], rows)


def _disagreements(data: Dataset, paper: Runs, fast: Runs) -> list[str]:
    stop, near, far = default_rule(data.robot).band
    front, left = wall_teacher(data.robot).features(data.ranges).T[:2]
    nudge = 1e-7  # settles a reading that is exactly on a threshold as the rule does
    scores = [0 * left, near - nudge - left, 1e9 * (stop + nudge - front), left - far - nudge]
    separable = (np.argmax(scores, axis=0) == data.labels).mean()
    lp, remembering = median(paper["LP(2,4)"]), median(paper["LP(20,4)"])
    return [
        "The paper finds the task not linearly separable. That holds for one class against the "
        f"rest. The largest of four linear scores, set by hand, labels {separable:.2%} of "
        "the rows, "
        f"and an LP(2,4) that is trained on cross-entropy reaches {median(fast['LP(2,4)']):.2%}.",
        "The paper's gain from memory, 42.71% to 67.08%, rests on a baseline that failed to train. "
        f"By the paper's own rule, on standardised inputs, LP(2,4) scores {lp:.2%} and LP(20,4) "
        f"{remembering:.2%}: {100 * (remembering - lp):+.1f} points.",
        f"The mixture of experts is printed at 5.22%, its printed matrix gives 14.36%, and it "
        f"measures {median(paper['ME(2,4,4)']):.2%}.",
        "The Elman network has fewer hidden units than MLP(2,6,4), but more weights: 48 "
        "against 46.",
        "Tables I and III cannot be on the same scale as II and IV, and two of their variances are "
        "impossible for their ranges. They are shown, and are not targets.",
    ]


def _driving(paper: Runs, fast: Runs, jobs: int) -> tuple[Table, Section]:
    runs = [*map(middle, paper.values()), middle(fast["ESN"]), middle(fast["SVM"])]
    policies = [load_policy("rule"), *(run.policy for run in runs)]
    drives = simulate(policies, seconds=150, episodes=10, guard=False, record=True, jobs=jobs)
    hits = ["teacher", *(percent(run.test["accuracy"]) for run in runs)]
    table = driving_table(
        drives.scores, "The median seeds in the simulated lab, unguarded", Accuracy=hits
    )
    course = drives.trials[0][0].course
    first = {trial.policy.name: trial.episodes[:1] for (trial,) in drives.trials[: len(paper) + 1]}
    picture = trajectories(course, first, "Figs. 3 to 8, with the echoes in orange.", echoes=True)
    return table, Section("Driving", [table, picture])


def _sweeps(split: Split, progress: Progress) -> Section:
    plan = [("LP", {"model": "lp", "lags": lags}) for lags in LAGS]
    plan += [
        (n, {"model": n.lower(), "hidden": width}) for n in ("MLP", "Elman") for width in WIDTHS
    ]
    found: dict[str, list[float]] = {"LP": [], "MLP": [], "Elman": []}
    for done, (name, recipe) in enumerate(plan):
        progress(done, len(plan), "Sweeping lags and hidden units")
        found[name].append(median(split.runs(name, method="paper", **recipe)))
    by_lags = {"LP": (list(map(str, LAGS)), found["LP"])}
    by_width = {name: (list(map(str, WIDTHS)), found[name]) for name in ("MLP", "Elman")}
    charts = {"Accuracy by past samples": by_lags, "Accuracy by hidden units": by_width}
    caption = (
        "Median test accuracy by the paper's method. The paper chose 9 lags, and 6 and 4 units."
    )
    tables = [
        Table(
            title,
            ["", *next(iter(lines.values()))[0]],
            [[n, *map(percent, y)] for n, (_, y) in lines.items()],
        )
        for title, lines in charts.items()
    ]
    return Section("Lags and hidden units", [curves(charts, "", caption, marker="o"), *tables])
