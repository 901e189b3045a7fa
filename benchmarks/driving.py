"""How the bundled policies drive in worlds that none of them was trained in."""

import numpy as np

import reactive_nav
from benchmarks.common import BUILDINGS, maps, present, row, table
from reactive_core.data.survey import survey
from reactive_core.sim.world import World
from reactive_nav.report.tables import driving_table

RIVALS = ["pilot", "rule_tuned", "pid"]
HIERARCHIES = ["hierarchy", "hierarchy_grown"]
NARROW = ("f1tenth_levine/levine", "strands_aachen/UMIC_first_floor")


def show(title, scores, **extra):
    made = driving_table(scores, **extra)
    table(title, *made.columns[1:])
    for cells in made.rows:
        row(*cells)


def buildings(data):
    for robot, names in (
        ("scitos_g5", BUILDINGS),
        ("scitos_g5_laser", BUILDINGS),
        ("turtlebot3_burger", BUILDINGS + NARROW),
    ):
        scores = reactive_nav.simulate(RIVALS, robot, maps(data, names), episodes=30, jobs=2).scores
        paces = [", ".join(f"{world['pace']:.2f}" for world in each["worlds"]) for each in scores]
        show(robot, scores, **{"By map": paces})
    cases = {
        "guarded": {},
        "unguarded": {"guard": False},
        "noise and delay doubled": {"conditions": reactive_nav.Conditions(noise=2, delay=2)},
    }
    runs = [
        reactive_nav.simulate("pilot", worlds=maps(data), episodes=900, seed=1, jobs=2, **c)
        for c in cases.values()
    ]
    show("scitos_g5, a long way", [run.scores[0] for run in runs], Case=list(cases))


def mazes(data):
    classic = sorted(path for path in (data / "mazes").glob("*.txt") if "hef" not in path.name)
    worlds = [*classic, *(f"random:{seed}" for seed in range(700, 720))]
    for guard in (True, False):
        scores = reactive_nav.simulate(
            HIERARCHIES, "khepera", worlds, seconds=600, guard=guard, jobs=2
        ).scores
        worst = [
            f"{max(world['stalled_fraction'] for world in each['worlds']):.1%}" for each in scores
        ]
        show(f"khepera, {'guarded' if guard else 'unguarded'}", scores, **{"Worst stall": worst})


def khepera_contacts(data):
    worlds, options = [f"random:{seed}" for seed in range(800, 810)], {"seconds": 600, "jobs": 2}
    table("Dead sensor", "Episodes", "Contacts, `hierarchy`", "`hierarchy_grown`")
    for dead, episodes in [((), 200), *(((f"s{sensor}",), 10) for sensor in range(6))]:
        conditions = reactive_nav.Conditions(dead=dead)
        scores = reactive_nav.simulate(
            HIERARCHIES, "khepera", worlds, episodes=episodes, conditions=conditions, **options
        ).scores
        row("".join(dead) or "none", scores[0]["episodes"], *(each["contacts"] for each in scores))


def sonar(data):
    from shapely.geometry import box

    room = World("room", box(0, 0, 6.5, 5).difference(box(4.5, 3.8, 7, 6)))
    logs = {"The authors' log": reactive_nav.load_data(data / "uci/sensor_readings_24.data")}
    for name, world in (("Simulated lab, 10 x 8 m", "lab"), ("Simulated room, 6.5 x 5 m", room)):
        logs[name] = reactive_nav.simulate("rule", worlds=world, record=True).dataset()
    table("Sonar", "No echo", "Jumps of over 1 m")
    for name, log in logs.items():
        sensors = survey(log)["sensors"]
        row(name, *(f"{np.mean([s[key] for s in sensors]):.1%}" for key in ("no_echo", "jumps")))


def neato(data):
    bags, scores = [data / f"bags/neato_wall_follow_{part}" for part in "ab"], []
    cases = [(labels, side) for labels in ("rule", "cmd_vel") for side in ("left", "right")]
    for labels, side in cases:
        log = reactive_nav.load_data(*bags, robot="neato", labels=labels, side=side)
        policy = reactive_nav.train(log, "mlp", test_rows=0).policy
        scores += reactive_nav.simulate(policy, "neato").scores
    scores += reactive_nav.simulate("rule", "neato").scores
    show("neato in the lab, from two real bags", scores, Labels=[*map(", ".join, cases), "-"])


def main(data):
    if present(data):
        for part in (buildings, mazes, khepera_contacts, sonar, neato):
            part(data)
