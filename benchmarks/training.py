"""Training on the UCI log beside scikit-learn and reservoirpy: one core, median of ten seeds."""

import timeit
import warnings

import numpy as np
from reservoirpy.nodes import Reservoir, Ridge
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import reactive_nav
from benchmarks.common import present, row, table, timed
from reactive_core.data.dataset import join
from wall_follow_nn.rule import wall_teacher

TRAIN, SEEDS = 4000, range(10)


def main(data):
    if present(path := data / "uci/sensor_readings_24.data"):
        warnings.simplefilter("ignore")
        with threadpool_limits(1):
            compare(reactive_nav.load_data(path))


def compare(log):
    two, labels = wall_teacher(log.robot).features(log.ranges)[:, :2], log.labels

    def ours(model, **options):
        runs = [
            reactive_nav.train(log, model, test_rows=len(log) - TRAIN, seed=s, **options)
            for s in SEEDS
        ]
        return np.median(
            [[r.scores["test_accuracy"], r.scores["fit_seconds"]] for r in runs], axis=0
        )

    def theirs(make, inputs):
        fits = [timed(make(seed).fit, inputs[:TRAIN], labels[:TRAIN]) for seed in SEEDS]
        return np.median([[f.score(inputs[TRAIN:], labels[TRAIN:]), s] for f, s in fits], axis=0)

    def mlp(units, seed, **options):
        network = MLPClassifier((units,), random_state=seed, **options)
        return make_pipeline(StandardScaler(), network)

    def reservoir(seed, scaled):
        model = Reservoir(200, seed=seed) >> Ridge(ridge=1e-6)
        _, seconds = timed(model.fit, scaled[:TRAIN], np.eye(4)[labels[:TRAIN]])
        return (model.run(scaled[TRAIN:]).argmax(axis=1) == labels[TRAIN:]).mean(), seconds

    results = {
        "MLP(2,6,4), fast": ours("mlp"),
        "  scikit-learn L-BFGS": theirs(
            lambda s: mlp(6, s, activation="logistic", solver="lbfgs"), two
        ),
        "24 sonars, `--inputs all`": ours("mlp", inputs="all"),
        "  scikit-learn MLP, 64 units": theirs(lambda s: mlp(64, s, solver="lbfgs"), log.ranges),
        "  gradient boosting": theirs(
            lambda s: HistGradientBoostingClassifier(random_state=s), log.ranges
        ),
        "ESN": ours("esn"),
        "  reservoirpy, 200 units, on the better of metres and standard scores": max(
            (
                np.median([reservoir(seed, x) for seed in SEEDS], axis=0)
                for x in (two, StandardScaler().fit_transform(two))
            ),
            key=lambda result: result[0],
        ),
        "MLP(2,6,4), paper": ours("mlp", method="paper"),
        "Elman(2+4,4,4), paper": ours("elman", method="paper"),
        "LP(20,4), paper": ours("lp", lags=9, method="paper"),
    }
    table("Work", "Test accuracy", "Fit, s")
    for name, (accuracy, seconds) in results.items():
        row(name, f"{accuracy:.2%}", f"{seconds:.3f}")

    online = mlp(6, 0, activation="logistic", solver="sgd", batch_size=1, max_iter=2, momentum=0)
    _, seconds = timed(online.fit, two[:TRAIN], labels[:TRAIN])
    policy = reactive_nav.train(log, "mlp").policy
    state, peer = policy.fresh_state(), online[-1]

    def microseconds(call):
        return f"{min(timeit.repeat(call, number=2000, repeat=5)) / 2000 * 1e6:.0f}"

    table("Work", "Ours", "scikit-learn")
    updates = 500 * TRAIN / results["MLP(2,6,4), paper"][1]
    row("Per-sample updates a second", f"{updates:,.0f}", f"{2 * TRAIN / seconds:,.0f}")
    decision = microseconds(lambda: policy.step(policy.params, log.ranges[0], 0.0, 0.0, state))
    row("One decision without numba, µs", decision, microseconds(lambda: peer.predict(two[:1])))

    table("Rows", *(models := ("mlp", "elman", "esn")))
    for copies in (19, 184):
        many = join([log] * copies)
        fits = [
            reactive_nav.train(many, model, test_rows=0).scores["fit_seconds"] for model in models
        ]
        row(f"{len(many):,}", *(f"{seconds:.1f} s" for seconds in fits))
