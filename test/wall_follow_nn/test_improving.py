import pytest

import reactive_nav

QUICK = {"effort": 0.05, "jobs": 2}


def test_a_pilot_learns_from_nothing_and_drives_an_unseen_room():
    improved = reactive_nav.improve(
        "pilot", fresh=True, rounds=3, generations=0, effort=0.1, jobs=2
    )
    assert improved.scores["curve"][0]["pace"] < 0.1
    assert reactive_nav.simulate(improved.policy, seconds=60).scores[0]["pace"] > 0.7


def test_the_search_speeds_up_the_rule(cli):
    result = cli.ok(
        "improve",
        "rule",
        "--generations",
        8,
        "--effort",
        0.2,
        "--out",
        "p.json",
        "--report",
        "r.html",
    )
    assert result["pace"] > 1.3 * result["curve"][0]["pace"]


@pytest.mark.parametrize(("model", "teacher"), [("elman", "rule"), ("esn", "map"), ("mlp", "pid")])
def test_dagger_mends_a_badly_trained_network(lab_log, model, teacher):
    data = reactive_nav.load_data(lab_log)
    data.labels[:] = (data.labels + 1) % 4
    confused = reactive_nav.train(data, model).policy
    improved = reactive_nav.improve(
        confused, teacher=teacher, rounds=3, generations=0, effort=0.3, jobs=2
    )
    assert improved.scores["pace"] > improved.scores["curve"][0]["pace"] + 0.02


@pytest.mark.parametrize("stop_at", ["DAgger", "Searching in closed loop"])
def test_an_interrupted_run_carries_on_to_the_same_policy(tmp_path, stop_at):
    options = {"fresh": True, "rounds": 2, "generations": 2, **QUICK}

    def interrupt(done, total, title):
        if (done, title) == (1, stop_at):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reactive_nav.improve("pilot", checkpoint=tmp_path / "c", progress=interrupt, **options)
    with pytest.raises(reactive_nav.InputError, match="other settings"):
        reactive_nav.improve("pilot", checkpoint=tmp_path / "c", seed=1, **options)
    resumed = reactive_nav.improve("pilot", checkpoint=tmp_path / "c", **options)
    whole = reactive_nav.improve("pilot", **options | {"jobs": 1})
    resumed.policy.save(tmp_path / "a")
    whole.policy.save(tmp_path / "b")
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()
    assert resumed.scores == whole.scores


def test_the_bundled_pilot_on_real_buildings(public_data):
    maps = [
        "aws_small_house/map",
        "mit_building_31/building_31",
        "mit_stata_basement/stata_basement",
        "nav2_depot/depot",
    ]
    worlds = [public_data / "maps" / f"{name}.yaml" for name in maps]
    pilot, tuned, pid = reactive_nav.simulate(
        ["pilot", "rule_tuned", "pid"], worlds=worlds, jobs=2
    ).scores
    assert (
        pilot["contacts"],
        pilot["stalled_fraction"] < 0.01,
        pilot["guard_fraction"] < 0.05,
    ) == (0, True, True)
    assert pilot["pace"] >= max(0.85, tuned["pace"])
    assert all(a["pace"] > b["pace"] for a, b in zip(pilot["worlds"], pid["worlds"], strict=True))
