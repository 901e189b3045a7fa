"""Bumpers and emergency stops, in whatever message a driver puts them."""

from collections.abc import Callable
from typing import Any

from reactive_core.profile import Switch
from reactive_nav.nodes.node import LATCHED, listening
from reactive_nav.nodes.senses import message_class


def unusable(switch: Switch) -> str:
    """Why the switch cannot be heard. Empty if it can."""
    if not (kind := message_class(switch.type)):
        return f"{switch.type} is not installed"
    try:
        is_pressed(switch, kind())
    except AttributeError:
        return f"{switch.type} does not have {', '.join(switch.fields)}"
    return ""


def listen_to(node: Any, switch: Switch, on_state: Callable[[bool], None]) -> None:
    node.create_subscription(
        message_class(switch.type),
        switch.topic,
        lambda message: on_state(is_pressed(switch, message)),
        LATCHED if switch.latched else listening(10),
    )


def is_pressed(switch: Switch, message: Any) -> bool:
    found = [value for field in switch.fields for value in _values(message, field.split("."))]
    return any(value in switch.values if switch.values else value for value in found)


def _values(part: Any, names: list[str]) -> list[Any]:
    if hasattr(part, "__len__") and not isinstance(part, str):
        return [value for item in part for value in _values(item, names)]
    return _values(getattr(part, names[0]), names[1:]) if names else [part]
