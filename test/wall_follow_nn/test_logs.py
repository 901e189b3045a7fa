"""Data files as people have them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reactive_nav

ROWS = [
    "1.687,0.445,Slight-Right-Turn",
    "0.8,0.7,Sharp-Right-Turn",
    "2.0,0.7,Move-Forward",
    "1.5,1.25,Slight-Left-Turn",
]
CLEAN = "\n".join(ROWS) + "\n"


def numbered(*numbers):
    return "".join(f"{row.rsplit(',', 1)[0]},{n}\n" for row, n in zip(ROWS, numbers, strict=True))


def load(tmp_path, text, **options):
    (tmp_path / "log.csv").write_bytes(text.encode())
    return reactive_nav.load_data(tmp_path / "log.csv", **options)


SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "quoted": "".join('"' + row.replace(",", '","') + '"\n' for row in ROWS),
    "upper case": CLEAN.upper(),
    "title and blank rows": "Run 3, 2024\n\nSD_front,SD_left,Class\n"
    + CLEAN.replace("\n", "\n,,\n\n"),
    "comments": "# 1,2,3\n" + CLEAN + "# the end\n",
    "spare columns": CLEAN.replace("\n", ",,\n"),
    "index column": ",front,left,label\n" + "".join(f"{i},{row}\n" for i, row in enumerate(ROWS)),
    "other order": "Label,Left (m),Front (m)\n"
    + "".join(",".join(row.split(",")[::-1]) + "\n" for row in ROWS),
    "arff": "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute class "
    "{1,2,3,4}\n@data\n" + numbered(2, 3, 1, 4),
    "one numbering": numbered(2, 3, 1, 4),
    "the other": numbered(4, 2, 1, 3),
    "millimetres": "1687,445,2\n800,700,3\n2000,700,1\n1500,1250,4\n",
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_however_it_was_saved_it_reads_the_same(tmp_path, text):
    data = load(tmp_path, text)
    assert data.ranges[:, [12, 18]].tolist() == [[1.687, 0.445], [0.8, 0.7], [2, 0.7], [1.5, 1.25]]
    assert data.labels.tolist() == [1, 2, 0, 3]


def test_the_order_of_numeric_classes_is_printed_or_asked_for(tmp_path):
    assert "4 = slight_right" in load(tmp_path, numbered(4, 2, 1, 3)).notes[0]
    with pytest.raises(reactive_nav.InputError, match="--classes"):
        load(tmp_path, numbered(1, 1, 2, 2))
    assert load(
        tmp_path, numbered(1, 1, 2, 2), classes=["sharp_right", "forward"]
    ).labels.tolist() == [2, 2, 0, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows of numbers"),
        (CLEAN.replace("0.8", "O.8"), "line 2: column 1: 'O.8' is not a number"),
        (CLEAN.replace("1.687", "l.687"), "line 1"),
        (CLEAN.replace("0.8", ""), "line 2: column 1 has no value"),
        (CLEAN.replace("0.8", "-0.8"), "line 2: column 1: -0.8 is negative"),
        (
            CLEAN.replace("Move-Forward", "Foward"),
            "line 3: unknown label 'foward'; did you mean 'forward'?",
        ),
        (CLEAN + "1,2\n", "line 5"),
        (CLEAN + "1,2,forward,4\n", "line 5: more than 3 values"),
        (CLEAN.replace(",S", ",1,S").replace(",M", ",1,M"), "has 3 columns"),
        ("168,44,2\n80,70,3\n200,70,1\n", "centimetres"),
    ],
)
def test_a_bad_file_gets_one_error_with_its_place(cli, tmp_path, text, cause):
    (tmp_path / "log.csv").write_text(text)
    message = cli.refused("train", "log.csv", "--model", "mlp", "--out", "p.json")
    assert "log.csv" in message
    assert cause in message


@given(st.text('0123456789.,;\t\n" e-Sforward#@', max_size=80))
def test_any_text_loads_or_gets_one_error(tmp_path, text):
    try:
        assert len(load(tmp_path, CLEAN[:40] + text)) > 0
    except reactive_nav.InputError as error:
        assert "log.csv" in str(error)


def test_every_public_copy_of_the_log_has_the_rules_labels(public_data):
    paths = [path for path in (public_data / "uci").rglob("*") if path.is_file()]
    assert [
        reactive_nav.evaluate("rule", reactive_nav.load_data(p))["accuracy"] for p in paths
    ] == [1] * 8


def test_several_files_stay_separate_episodes_and_a_torn_row_is_left_out(tmp_path, lab_log):
    (tmp_path / "torn.csv").write_bytes(lab_log.read_bytes()[:-40])
    data = reactive_nav.load_data(tmp_path / "torn.csv", lab_log)
    assert np.bincount(data.episode).tolist() == [1350] * 3 + [1349] + [1350] * 4
    assert "cut off" in data.notes[0]


def test_a_look_at_the_data_finds_a_dead_sensor(cli, tmp_path):
    cli.ok(
        "simulate", "rule", "--seconds", 30, "--episodes", 2, "--dead", "s3", "--record", "d.csv"
    )
    found = cli.ok("inspect", "d.csv", "--report", "look.html")
    assert (found["rows"], found["episodes"], found["rate"]) == (540, 2, pytest.approx(9, abs=0.01))
    assert [s["name"] for s in found["sensors"] if s["state"] != "ok"] == ["s3"]
    assert "s3 (never an echo)" in (tmp_path / "look.html").read_text()


@pytest.mark.parametrize(
    ("clock", "note"),
    [
        (lambda n: n * 111, "as milliseconds"),
        (lambda n: 1_700_000_000 * 10**9 + n * 111_000_000, "as nanoseconds"),
        (lambda n: n // 9, "too coarse"),
    ],
    ids=["ms", "ns", "whole seconds"],
)
def test_times_in_another_unit_give_the_same_rate(cli, tmp_path, clock, note):
    rows = "".join(f"{clock(n)},1.5,0.6,forward\n" for n in range(99))
    (tmp_path / "log.csv").write_text(f"time,front,left,label\n{rows}")
    found = cli.ok("inspect", "log.csv")
    assert (found["episodes"], round(found["rate"])) == (1, 9)
    assert note in found["notes"][0]
