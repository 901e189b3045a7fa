import subprocess
import sys

import pytest

CALLER = """
import logging
from reactive_core.jit import compiled, kernel
from callee import value

@kernel
def loop():
    return value()

logging.basicConfig(level=logging.INFO)
print(compiled(loop)())
"""


def test_machine_code_is_cached_until_a_callee_in_another_file_changes(tmp_path):
    pytest.importorskip("numba", reason="numba is not installed")
    (tmp_path / "caller.py").write_text(CALLER)

    def run(value):
        callee = (
            f"from reactive_core.jit import kernel\n@kernel\ndef value():\n    return {value}\n"
        )
        (tmp_path / "callee.py").write_text(callee)
        done = subprocess.run(
            [sys.executable, "-B", tmp_path / "caller.py"], capture_output=True, text=True
        )
        return done.stdout.strip(), "Compiling" in done.stderr

    assert [run(1), run(1), run(2)] == [("1", True), ("1", False), ("2", True)]
