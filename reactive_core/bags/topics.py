"""Which of a bag's topics belong to the robot."""

import re

from reactive_core.bags.bag import Bag
from reactive_core.errors import InputError
from reactive_core.sensing.source import SHARED, Source


def sensor_topics(bag: Bag, source: Source, chosen: str = "") -> dict[str, int]:
    """The profile's topics in whatever namespace, or else the only ones that could be meant.

    `chosen` replaces the profile's topic.
    """
    robot, kind = source.robot, source.message_type
    if not bag.contents():
        raise InputError(f"{bag.path}: holds no messages; nothing was being published")
    present = _filled(bag, kind)
    wanted = source.topics
    if chosen:
        wanted = {chosen.replace("{name}", robot.names[i]): i for i in wanted.values()}
    first = "/" + next(iter(wanted)).lstrip("/")
    spaces = [name.removesuffix(first) for name in present if name.endswith(first)]
    sets = [{f"{space}/{name.lstrip('/')}": i for name, i in wanted.items()} for space in spaces]
    sets = [each for each in sets if set(each) <= set(present) and len(each) == len(source.topics)]
    exact = [each for each in sets if first in each]
    if exact or len(sets) == 1:
        return (exact or sets)[0]
    if not chosen and not sets:
        if len(present) == 1 and SHARED in wanted.values():
            return {present[0]: SHARED}
        numbered = {int(m[2]): m for name in present if (m := re.fullmatch(r"(.*?)(\d+)", name))}
        if (
            len(numbered) == len(present) == len(robot.names)
            and len({m[1] for m in numbered.values()}) == 1
        ):
            return {numbered[n][0]: i for i, n in enumerate(sorted(numbered))}
    short = kind.split("/")[-1]
    if sets or (present and SHARED in wanted.values()):
        raise InputError(f"{bag.path}: has {short} on {', '.join(present)}; choose with --topic")
    needs = f"{len(wanted)} {short} topics" if len(wanted) > 1 else f"a {short} topic"
    raise InputError(
        f"{bag.path}: {robot.name} needs {needs} ({chosen or robot.sensing.topic}), "
        f"and the bag has {'only ' if not present else ''}{bag.contents()}"
    )


def companion(bag: Bag, name: str, kinds: tuple[str, ...], beside: str) -> str | None:
    """The topic called `name` in the namespace nearest to a sensor's, or the only candidate."""
    present = [topic for kind in kinds for topic in _filled(bag, kind)]
    if name in present:
        return name
    spaces = {t.removesuffix(f"/{name}"): t for t in present if t.endswith(f"/{name}")}
    if ours := [space for space in spaces if beside.startswith(f"{space}/")]:
        return spaces[max(ours, key=len)]
    candidates = list(spaces.values()) or ([] if name.startswith("/") else present)
    return candidates[0] if len(candidates) == 1 else None


def _filled(bag: Bag, kind: str) -> list[str]:
    return [name for name, topic in bag.topics.items() if topic.type == kind and topic.count]
