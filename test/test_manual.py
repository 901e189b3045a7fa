import re
import runpy
from importlib import import_module
from pathlib import Path

import pydantic
import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


@pytest.mark.skipif(pydantic.VERSION < "2", reason="it is made with pydantic 2")
def test_the_reference_is_current():
    rendered = runpy.run_path(str(ROOT / "docs/reference.py"))["render"]()
    assert (ROOT / "docs/reference.md").read_text() == rendered, "run `make reference`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
        headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text(errors="ignore"), re.M)
        assert anchor in [
            "",
            *(re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings),
        ]
    assert [
        p for p in re.findall(r"`(\w+/[\w/]+\.(?:py|yaml))`", text) if not (ROOT / p).exists()
    ] == []


def test_the_example_profile_drives(cli, tmp_path):
    (text,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/robots.md").read_text(), re.S)
    (tmp_path / "my_robot.yaml").write_text(text)
    (scores,) = cli.ok("simulate", "rule", "--robot", "my_robot.yaml")
    assert (scores["contacts"], scores["pace"] > 0.1) == (0, True)


@pytest.mark.parametrize("name", ["bags", "commands", "driving", "freezes", "safety", "simulator"])
def test_the_benchmarks_still_fit_the_code(name):
    pytest.importorskip("rclpy", reason="ROS 2 is not installed")
    pytest.importorskip("irsim", reason="ir-sim is not installed")
    benchmark = import_module(f"benchmarks.{name}")
    assert callable(benchmark.main)
