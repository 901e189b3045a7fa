"""What `import reactive_nav` offers."""

from reactive_core.data.dataset import Dataset
from reactive_core.errors import InputError
from reactive_core.jit import users_kernel as kernel
from reactive_core.policy import NO_ACTION, Policy
from reactive_core.robot import Robot, load_robot
from reactive_core.sim.sensors import Conditions
from reactive_nav.datasets import load_data
from reactive_nav.growing import grow
from reactive_nav.improving import improve
from reactive_nav.policies import load_policy
from reactive_nav.simulation import Simulation, simulate
from reactive_nav.training import Trained, evaluate, train

__all__ = [
    "NO_ACTION",
    "Conditions",
    "Dataset",
    "InputError",
    "Policy",
    "Robot",
    "Simulation",
    "Trained",
    "evaluate",
    "grow",
    "improve",
    "kernel",
    "load_data",
    "load_policy",
    "load_robot",
    "simulate",
    "train",
]
