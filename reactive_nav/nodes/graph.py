"""Which nodes a launch starts, and with what. The launch files and `reactive-nav run` read this."""

import re
from dataclasses import dataclass
from pathlib import Path

from reactive_core.errors import InputError, suggestion
from reactive_core.files import config_folder
from reactive_core.robot import load_robot
from reactive_nav.nodes.parameter_files import Settings, read_parameters
from reactive_nav.nodes.parameters import NO_CAP, PARAMETERS, Parameter, Value
from reactive_nav.policies import load_policy

LAUNCHES = ("wall_follow", "hierarchy_nav")
SIM_NAMESPACE = "sim"
PARENT_VARIABLE = "REACTIVE_NAV_PARENT"  # nodes exit when this process is no longer their parent

# An argument that is left empty has its default from the parameter files.
ARGUMENTS = {
    "robot": "A bundled robot, or the path of a profile",
    "policy": "A bundled policy, a plug-in or a file",
    "shadow": "A second policy, which predicts and does not drive",
    "wall_side": "left or right",
    "sim": "Start the simulator in place of a driver (default false)",
    "world": "In simulation: a bundled world, or the path of a room, a ROS map or a maze",
    "seed": "In simulation: decides the start and the noise",
    "speed": "In simulation: simulated seconds per second",
    "autostart": "Drive without waiting for guard/enable (default: only in simulation)",
    "max_speed": "Speed cap in m/s (default 0.2 on hardware, none in simulation)",
    "stamped": "auto (follow the base), true (TwistStamped) or false (Twist)",
    "record": "A folder to record into",
    "port": "The Khepera's serial port or pyserial URL; starts khepera_driver",
    "namespace": "Default: sim in simulation, so that it cannot drive a real base, else none",
    "use_sim_time": "Follow /clock (default: only in simulation)",
    "params_file": "YAML parameters, which other arguments override",
    "rviz": "Start RViz (default false)",
}


@dataclass(frozen=True)
class Graph:
    namespace: str
    nodes: Settings
    """The parameters of each node that runs."""
    remappings: list[tuple[str, str]]
    rviz: list[str]
    """RViz's arguments, if it runs."""


def describe(launch: str, arguments: dict[str, str], within: str = "") -> Graph:
    """`within` is the namespace that an including launch file has pushed."""
    if launch not in LAUNCHES:
        raise InputError(f"no launch named '{launch}'; {suggestion(launch, LAUNCHES)}")
    for name in arguments:
        if name not in ARGUMENTS:
            raise InputError(f"no argument named '{name}'; {suggestion(name, ARGUMENTS)}")
    given = {name: value for name, value in arguments.items() if value != ""}

    def switch(name: str, default: bool) -> bool:
        return bool(Parameter(default, "").check(name, given.get(name, default)))

    sim = switch("sim", False)
    asked = given.get("namespace", SIM_NAMESPACE if sim else "")
    namespace = checked_namespace(asked if asked.startswith("/") else f"{within}/{asked}")
    prefix = f"{namespace[1:]}/".lstrip("/") if sim else ""

    nodes = read_parameters(config_folder() / f"{launch}.yaml", namespace)
    if sim:
        nodes["guard"] |= {"autostart": True, "max_speed": NO_CAP}
        for node in ("controller", "guard", "simulator"):
            nodes[node]["frame_prefix"] = prefix
    own = {node: dict[str, Value]() for node in PARAMETERS}
    if "params_file" in given:
        own = read_parameters(Path(given["params_file"]).expanduser(), namespace)
    shared = _shared(own, given)
    for node, declared in PARAMETERS.items():
        chosen = {**own[node], **shared, **given}
        if node == "recorder":  # whose autostart is about recording, and not driving
            chosen = own[node] | shared | ({"folder": given["record"]} if "record" in given else {})
        nodes[node] |= {
            name: declared[name].check(name, value)
            for name, value in chosen.items()
            if name in declared
        }

    has_port = "port" in given or "port" in own["khepera_driver"]
    if sim and "port" in given:
        raise InputError("sim:=true starts the simulator in place of a driver; leave out port")
    wanted = {"controller", "guard"}
    wanted |= {"recorder"} if "record" in given or "folder" in own["recorder"] else set()
    wanted |= {"simulator"} if sim else {"khepera_driver"} if has_port else set()
    sim_time = switch("use_sim_time", bool(shared.get("use_sim_time", sim)))
    running = {n: {**nodes[n], "use_sim_time": sim_time} for n in PARAMETERS if n in wanted}
    robot = load_robot(str(nodes["controller"]["robot"]))
    load_policy(str(nodes["controller"]["policy"]), robot)
    if sim and "world" not in {**given, **own["simulator"]} and robot.sensing.infrared:
        running["simulator"]["world"] = "maze"

    # Simulators that are given namespaces of their own would otherwise fight over /clock.
    private_clock = sim and namespace not in ("/", f"/{SIM_NAMESPACE}")
    view = ["-d", str(config_folder() / "reactive_nav.rviz"), "-f", f"{prefix}odom"]
    return Graph(
        namespace,
        running,
        [("/clock", "clock")] if private_clock else [],
        view if switch("rviz", False) else [],
    )


def checked_namespace(name: str) -> str:
    namespace = "/" + name.strip("/")
    if not re.fullmatch(r"/|(/[A-Za-z_]\w*)+", namespace, re.ASCII):
        raise InputError(f"namespace '{name}' is not a valid ROS name")
    return namespace


def _shared(own: Settings, given: dict[str, str]) -> dict[str, Value]:
    """What all nodes must agree on, even if the file sets it for only one of them."""
    shared: dict[str, Value] = {}
    for name in ("robot", "stamped", "use_sim_time"):
        values = {settings[name] for settings in own.values() if name in settings}
        if name in given:
            shared[name] = given[name]
        elif len(values) == 1:
            shared[name] = values.pop()
        elif values and name != "stamped":
            raise InputError(f"{given['params_file']}: the nodes differ in {name}")
    return shared
