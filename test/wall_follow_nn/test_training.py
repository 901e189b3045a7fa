import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reactive_nav
from wall_follow_nn.distances import sectors_of, simplified
from wall_follow_nn.memory import Inputs, delay_line, feed


@pytest.mark.parametrize(
    ("options", "least"),
    [
        *((f"--model {model}", 0.97) for model in ("lp", "me", "mlp", "elman", "esn", "svm")),
        *((f"--model {model} --method paper", 0.85) for model in ("lp", "me", "mlp", "elman")),
        ("--model mlp --lags 3 --hidden 9", 0.97),
        ("--model mlp --inputs all", 0.98),
    ],
)
def test_each_model_learns_the_rule_and_its_file_scores_the_same(cli, lab_log, options, least):
    scores = cli.ok("train", lab_log, *options.split(), "--test-rows", 1350, "--out", "p.json")
    assert (scores["train_rows"], scores["test_rows"], np.sum(scores["confusion"])) == (
        4050,
        1350,
        1350,
    )
    assert scores["test_accuracy"] > least
    last_episode = reactive_nav.load_data(lab_log)[4050:]
    assert reactive_nav.evaluate("p.json", last_episode)["confusion"] == scores["confusion"]


@pytest.mark.parametrize(
    ("recipe", "least"),
    [
        ({"model": "mlp", "method": "paper"}, 0.9759),
        ({"model": "elman", "method": "paper"}, 0.9622),
        ({"model": "lp", "method": "paper", "lags": 9}, 0.6708),
        ({"model": "mlp"}, 0.9976),
        ({"model": "mlp", "inputs": "all"}, 0.998),
    ],
    ids=str,
)
def test_the_median_of_ten_seeds_on_the_authors_log(public_data, recipe, least):
    log = reactive_nav.load_data(public_data / "uci/sensor_readings_24.data")
    runs = [reactive_nav.train(log, **recipe, seed=seed, test_rows=1456) for seed in range(10)]
    assert np.median([run.scores["test_accuracy"] for run in runs]) >= least


def test_the_seed_decides_the_file_and_held_out_rows_do_not_touch_it(lab_log):
    data = reactive_nav.load_data(lab_log)

    def weights(rows, **options):
        return reactive_nav.train(rows, "mlp", **options).policy.file.settings

    assert weights(data, test_rows=1000) == weights(data[:-1000], test_rows=0)
    assert weights(data, test_rows=1000) != weights(data, test_rows=1000, seed=1)


def test_it_finds_the_sensors_that_an_unknown_teacher_reads(lab_log):
    data = reactive_nav.load_data(lab_log)
    data.labels[:] = 2 * (data.ranges[:, [23, 0, 1]].min(axis=1) < 1.5)
    found = reactive_nav.train(data, "mlp", inputs="all").scores
    (pool,) = found["inputs"]
    assert {"s23", "s0"} <= set(pool) <= {"s22", "s23", "s0", "s1", "s2"}
    assert found["test_accuracy"] > 0.99


@pytest.mark.parametrize("classes", [(0, 2), (0, 1, 3), (0, 1, 2, 3)])
def test_the_stored_svm_votes_as_scikit_learn_does(lab_log, classes):
    from sklearn.svm import SVC

    data = reactive_nav.load_data(lab_log)[:1500]
    data = data[np.isin(data.labels, classes)]
    policy = reactive_nav.train(data, "svm", test_rows=0).policy
    inputs = policy.params.inputs
    scaled = (
        np.minimum(simplified(inputs.sectors, data.ranges), inputs.sectors.max_range)
        - inputs.offsets
    ) / inputs.scales
    theirs = SVC(C=1000, gamma=0.5).fit(scaled, data.labels).predict(scaled)
    assert (
        policy.replay(data.ranges, data.episode, data.velocities, data.period)[1] == theirs
    ).all()


@given(st.integers(0, 5), st.lists(st.booleans(), min_size=1, max_size=12))
def test_lags_are_the_same_live_and_in_training_and_never_cross_an_episode(lags, breaks):
    sectors = sectors_of([["s0", "s1"], ["s5"]], reactive_nav.load_robot("scitos_g5"))
    ranges, starts = (
        np.random.default_rng(0).uniform(0, 5, (len(breaks), 24)),
        np.array([True, *breaks[1:]]),
    )
    inputs = Inputs(sectors, np.zeros(2), np.ones(2), 2 * (lags + 1))
    state, table = np.zeros(inputs.size + 1), delay_line(simplified(sectors, ranges), starts, lags)
    for row, fresh in enumerate(starts):
        state *= not fresh
        feed(inputs, ranges[row], state)
        assert state[:-1].tolist() == table[row].tolist()
        assert not fresh or table[row].tolist() == [ranges[row, :2].min(), ranges[row, 5]] * (
            lags + 1
        )


def test_imbalance_is_named_beside_the_recall(lab_log):
    data = reactive_nav.load_data(lab_log)
    scores = reactive_nav.train(
        data[(data.labels == 0) | (np.arange(len(data)) % 30 == 0)], "lp"
    ).scores
    assert any("imbalanced" in note and "forward" in note for note in scores["notes"])
    assert len(scores["recall"]) == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--model esn --method paper", "no method for esn"),
        ("--model lp --hidden 3", "no hidden units"),
        ("--model mlp --test-rows 5400", "leave none"),
        ("--model mlp --test-rows 5399", "nothing to tell apart"),
        ("--model mlp --robot neato", "recorded on scitos_g5"),
    ],
)
def test_a_bad_request_gets_one_error(cli, lab_log, options, cause):
    assert cause in cli.refused("train", lab_log, *options.split(), "--out", "p.json")
