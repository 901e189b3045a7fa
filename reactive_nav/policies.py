"""From a policy's name or path to a policy that fits the robot."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from reactive_core.errors import InputError, suggestion
from reactive_core.files import bundled, config_folder
from reactive_core.policy import Policy, PolicyFile, Side
from reactive_core.robot import Robot, load_robot
from reactive_core.schema import parse
from wall_follow_nn.rule import default_rule, printed_rule

PLUG_INS = "reactive_nav.policies"

# A file's `kind`: the module, its settings, and the function that makes a policy of them.
KINDS = {
    "rule": ("wall_follow_nn.rule", "RuleSettings", "rule_policy"),
    "classifier": ("wall_follow_nn.classifiers", "ClassifierSettings", "classifier_policy"),
    "pid": ("wall_follow_nn.pid", "PidSettings", "pid_policy"),
    "pilot": ("wall_follow_nn.pilot", "PilotSettings", "pilot_policy"),
    "hierarchy": ("hierarchy_nav.hierarchy", "HierarchySettings", "hierarchy_policy"),
}
RULES = {"rule": default_rule, "rule_printed": printed_rule}


def load_policy(
    name: str | Path | Policy, robot: str | Path | Robot = "scitos_g5", side: Side | None = None
) -> Policy:
    """A bundled policy, a plug-in or a file. `side` moves the wall to that side."""
    if isinstance(name, Policy):
        return name
    robot, name = load_robot(robot), str(name)
    ours = _bundled_for(robot)
    if name.lower() in (*RULES, *ours) and not Path(name).is_file():
        name = name.lower()
    if name in RULES:
        if robot.sensing.infrared:
            raise _unsuited(name, robot)
        return build(PolicyFile.of("rule", RULES[name](robot), robot), robot, name, side)
    if path := ours.get(name):
        return build(PolicyFile.read(path), robot, name, side)
    path = Path(name).expanduser()
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return build(PolicyFile.read(path), robot, name, side)
    plug_ins = entry_points(group=PLUG_INS)
    if name in plug_ins.names:
        return _plug_in(plug_ins[name].load, robot, name)
    if any(config_folder().glob(f"policies/*/{name}.json")):
        raise _unsuited(name, robot)
    known = [*RULES, *ours, *plug_ins.names]
    raise InputError(f"no policy named '{name}'; {suggestion(name, known)}")


def build(file: PolicyFile, robot: Robot, name: str, side: Side | None = None) -> Policy:
    if file.kind not in KINDS:
        raise InputError(f"{name}: kind: '{file.kind}' is unknown; {suggestion(file.kind, KINDS)}")
    module_name, schema, make = KINDS[file.kind]
    module = import_module(module_name)
    settings = parse(getattr(module, schema), file.settings, f"{name}: settings")
    if side:
        file = PolicyFile(**{**dict(file), "side": side})
    try:
        file.check_fit(robot)
        policy: Policy = getattr(module, make)(settings, robot, file.side)
        policy.check_sensors(robot, robot.sensing.max_range)
    except InputError as error:
        raise InputError(f"{name} cannot drive {robot.name}: {error}") from None
    return replace(policy, name=name, rate=file.rate, side=file.side, file=file)


def with_front_response(policy: Policy, robot: Robot, response: str) -> Policy:
    """The same hierarchy with another response to an obstacle ahead."""
    if not policy.file or policy.file.kind != "hierarchy":
        raise InputError(f"{policy.name} is no hierarchy, so it has no front_response")
    settings = {**policy.file.settings, "front_response": response}
    return build(PolicyFile(**{**dict(policy.file), "settings": settings}), robot, policy.name)


def _bundled_for(robot: Robot) -> dict[str, Path]:
    """The robot's own policies or, for a renamed copy of a bundled robot, that robot's."""
    if own := bundled(f"policies/{robot.name}"):
        return own
    for name in bundled("robots"):
        twin = load_robot(name)
        same = (twin.profile.wall, twin.profile.radius, twin.sensing.max_range, twin.names) == (
            robot.profile.wall,
            robot.profile.radius,
            robot.sensing.max_range,
            robot.names,
        )
        if same:
            return bundled(f"policies/{name}")
    return {}


def _unsuited(name: str, robot: Robot) -> InputError:
    if ours := _bundled_for(robot):
        return InputError(
            f"{name} is not made for {robot.name}'s sensors; choose from {', '.join(ours)}"
        )
    return InputError(
        f"{name} has no version for {robot.name}; make its policies with "
        f"`reactive-nav bundle --robot {robot.source} --out DIR`, and give a file's path"
    )


def _plug_in(load: Callable[[], Callable[[Robot], Policy]], robot: Robot, name: str) -> Policy:
    try:
        policy = load()(robot)
        policy.check_sensors(robot, robot.sensing.max_range)
    except Exception as error:  # a stranger's code, which must not take a driving node down
        raise InputError(f"the plug-in {name} failed: {type(error).__name__}: {error}") from error
    return replace(policy, name=name)
