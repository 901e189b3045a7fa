"""From a policy's name or path to a policy that fits the robot."""

import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from reactive_core.errors import InputError, suggestion
from reactive_core.files import bundled, config_folder
from reactive_core.policy import Policy, PolicyFile, Side
from reactive_core.robot import Robot, load_robot
from reactive_core.schema import parse
from reactive_nav.plug_ins import fitted, load_plug_in, plug_in_names
from wall_follow_nn.rule import default_rule, printed_rule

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
    robot = load_robot(robot)
    if isinstance(name, Policy):
        if not name.file:
            return fitted(name, robot, side)
        rebuilt = build(name.file, robot, name.name, side)  # which refuses a misfit
        return name if (name.file.robot, name.side) == (robot.name, rebuilt.side) else rebuilt
    name, ours = str(name), _bundled_for(robot)
    if name.lower() in (*RULES, *ours) and not Path(name).is_file():
        name = name.lower()
    if name in RULES:
        if robot.sensing.infrared:
            raise _unsuited(name, robot, ours)
        return build(PolicyFile.of("rule", RULES[name](robot), robot), robot, name, side)
    if path := ours.get(name):
        return build(PolicyFile.read(path), robot, name, side)
    path = Path(name).expanduser()
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return build(PolicyFile.read(path), robot, name, side)
    if name in plug_in_names():
        return fitted(load_plug_in(name, robot), robot, side)
    if any(config_folder().glob(f"policies/*/{name}.json")):
        raise _unsuited(name, robot, ours)
    known = [*RULES, *ours, *plug_in_names(), *filter(os.path.isfile, [f"{name}.json"])]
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
        hint = f". Did you mean to give the robot {file.robot}?" * (file.robot != robot.name)
        raise InputError(f"{name} cannot drive {robot.name}: {error}{hint}") from None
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


def _unsuited(name: str, robot: Robot, ours: dict[str, Path]) -> InputError:
    if ours:
        return InputError(
            f"{name} is not made for {robot.name}'s sensors; choose from {', '.join(ours)}"
        )
    return InputError(
        f"{name} has no version for {robot.name}; make its policies with "
        f"`reactive-nav bundle --robot {robot.source} --out DIR`, and give a file's path"
    )
