"""Contacts in 1,000 one-minute episodes of a random and of a hostile policy, through the guard."""

import tempfile
from pathlib import Path

import reactive_nav
from benchmarks.common import row, table
from reactive_core.files import bundled
from test.support.hostile import reckless


def main(data):
    table("Robot", "World", "Random", "Hostile", "Driven, km")
    for robot in map(reactive_nav.load_robot, bundled("robots")):
        side = 10 * robot.wall_distance
        with tempfile.TemporaryDirectory() as folder:
            room = Path(folder, "room.yaml")
            room.write_text(f"outline: [[0,0],[{side},0],[{side},{side}],[0,{side}]]")
            cases = {"cluttered buildings": [f"building:{seed}" for seed in range(10, 20)]}
            if robot.sensing.infrared:
                cases = {"a room": [room], "a maze": ["maze"]}
            for name, worlds in cases.items():
                policies = [reckless(robot, hostile) for hostile in (False, True)]
                options = {"seconds": 60, "episodes": 1000 // len(worlds), "jobs": 2}
                scores = reactive_nav.simulate(policies, robot, worlds, **options).scores
                distance = sum(each["distance"] for each in scores) / 1000
                row(robot.name, name, *(each["contacts"] for each in scores), f"{distance:.1f}")
