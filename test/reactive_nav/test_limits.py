"""Whole processes, on input that is too large and under Ctrl-C."""

import json
import os
import resource
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from reactive_core.files import bundled
from test.support import messages

MEMORY = 1500 << 20
ONE_THREAD = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each one reserves address space


def ros_map(folder, pixels):
    Image.fromarray(pixels).save(folder / "map.png")
    return (
        "image: map.png\nresolution: 0.05\norigin: [0,0,0]\noccupied_thresh: 0.6\nfree_thresh: 0.2"
    )


def wordy_policy(_):
    content = json.loads(bundled("policies/scitos_g5")["mlp"].read_text())
    content["settings"]["first"]["weights"] = [["x"] * 1000] * 3000
    return json.dumps(content)


def aliases(_):
    return "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(14))


def comb(_):
    teeth = [[[x, 1], [x + 1, 1], [x, 1900]] for x in range(1, 1900, 9)]
    return f"outline: [[0,0],[2000,0],[2000,2000],[0,2000]]\nobstacles: {teeth}"


ROBOT, WORLD = (["simulate", "rule", option] for option in ("--robot", "--world"))
POLICY, TABLE = ["simulate"], ["inspect"]
TOO_LARGE = {
    "deep.yaml": (ROBOT, lambda _: "a: " + "[" * 99_999 + "]" * 99_999, "20 levels"),
    "aliases.yaml": (ROBOT, aliases, "200,000 values"),
    "long.yaml": (ROBOT, lambda _: "# a remark\n" * 100_000, "1 MB"),
    "deep.json": (POLICY, lambda _: "[" * 999_999 + "]" * 999_999, "20 levels"),
    "many.json": (POLICY, lambda _: '{"a":[' + "[]," * 9_999_999 + "[]]}", "4,000,000 values"),
    "wordy.json": (POLICY, wordy_policy, "expected numbers"),
    "vast.yaml": (WORLD, lambda at: ros_map(at, np.ones((9000, 9000), bool)), "80,000,000 pixels"),
    "specks.yaml": (
        WORLD,
        lambda at: ros_map(at, np.eye(2, dtype=bool)[[0, 1] * 999][:, [0, 1] * 999]),
        "walls",
    ),
    "comb.yaml": (WORLD, comb, "200,000 m of wall"),
    "maze.txt": (WORLD, lambda _: "\n|\n".join(["o---" * 129 + "o"] * 2), "128 cells"),
    "wide.csv": (TABLE, lambda _: ("1.5," * 5000 + "forward\n") * 9, "1000 columns"),
    "blank.csv": (TABLE, lambda _: "1.5," * 900 + "forward" + "\n" * 999_999, "cells"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_input_past_a_limit_is_refused_under_a_memory_cap(tmp_path, name):
    command, make, cause = TOO_LARGE[name]
    (tmp_path / name).write_text(make(tmp_path))
    with subprocess.Popen(
        [sys.executable, "-m", "reactive_nav", *command, tmp_path / name],
        stderr=subprocess.PIPE,
        text=True,
        env=ONE_THREAD,
    ) as process:
        resource.prlimit(process.pid, resource.RLIMIT_AS, (MEMORY, MEMORY))
        try:
            (said,) = process.communicate(timeout=120)[1].splitlines()
        finally:
            process.kill()
    assert process.returncode == 1
    assert cause in said


# Sends itself a real Ctrl-C at the worst moment: with an output written, and not yet in place.
INTERRUPTED = f"""
import os, signal, sys
from reactive_nav.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, args: event == "os.rename" and "kept" in str(args[1])
                 and os.kill(os.getpid(), {signal.SIGINT:d}))
sys.exit(main())
"""


@pytest.mark.parametrize(
    "command",
    [
        "train LOG --model lp --out",
        "inspect LOG --report",
        "import bag --robot neato --out",
        "simulate rule --seconds 5 --record",
        "simulate rule --seconds 5 --trace",
        "simulate rule --seconds 5 --report",
        "grow hierarchy --out",
        "improve pid --effort 0.01 --generations 1 --out",
    ],
)
def test_ctrl_c_leaves_the_old_output_and_nothing_else(tmp_path, lab_log, command):
    scans = [("/scan", messages.wire.SCAN, n / 5, messages.scan(np.ones(360))) for n in range(1, 9)]
    messages.write_bag(tmp_path / "bag", scans)
    (tmp_path / "kept").write_text("old")
    arguments = [*command.replace("LOG", str(lab_log)).split(), "kept"]
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED, *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)
    assert sorted(os.listdir(tmp_path)) == ["bag", "kept"]  # noqa: PTH208
    assert (tmp_path / "kept").read_text() == "old"
