from hierarchy_nav.khepera.emulator import Emulator
from reactive_core.robot import load_robot
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course
from reactive_core.sim.stand_in import StandIn


def emulated(name, folder, conditions=None):
    robot = load_robot(name)
    plant = StandIn(Course(load_world("maze", robot), robot), 0, conditions)
    return Emulator(plant, folder / "tty")
