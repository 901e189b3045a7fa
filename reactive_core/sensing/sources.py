"""The source that suits a robot's profile."""

from typing import Any

from reactive_core.robot import Robot
from reactive_core.sensing.rangers import CountSource, RangeSource
from reactive_core.sensing.scans import ScanSource
from reactive_core.sensing.source import Source


def source_for(robot: Robot) -> Source:
    kinds: dict[str, Any] = {"scan": ScanSource, "counts": CountSource}
    source: Source = kinds.get(robot.sensing.source, RangeSource)(robot)
    return source
