"""The node graph in the terms of `ros2 launch`."""

import inspect
import os
from typing import Any

from launch.actions import (
    DeclareLaunchArgument,
    GroupAction,
    IncludeLaunchDescription,
    OpaqueFunction,
    Shutdown,
)
from launch.utilities import normalize_to_list_of_substitutions, perform_substitutions
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from launch import LaunchDescription
from reactive_nav.nodes.graph import ARGUMENTS, PARENT_VARIABLE, describe


def launch_description(launch: str) -> Any:
    declared = [
        DeclareLaunchArgument(name, default_value="", description=about)
        for name, about in ARGUMENTS.items()
    ]
    # The group keeps these empty defaults from overriding those of files that are included later.
    group = GroupAction([*declared, OpaqueFunction(function=_nodes, args=[launch])])
    return LaunchDescription([group])


def _inherited(context: Any, name: str) -> bool:
    """Whether an argument is an including file's own, and was not passed to this one.

    launch keeps both in one table, so only the include that is being carried out can tell.
    """
    for caller in inspect.stack(0):
        for value in caller.frame.f_locals.values():
            if isinstance(value, IncludeLaunchDescription):
                keys = (
                    normalize_to_list_of_substitutions(key) for key, _ in value.launch_arguments
                )
                return name not in (perform_substitutions(context, key) for key in keys)
    return False


def _nodes(context: Any, launch: str) -> list[Any]:
    arguments = {name: context.launch_configurations[name] for name in ARGUMENTS}
    if _inherited(context, "autostart"):  # Nav2's is true by default
        del arguments["autostart"]
    graph = describe(launch, arguments, context.launch_configurations.get("ros_namespace", ""))
    common = {"namespace": graph.namespace, "remappings": graph.remappings, "output": "screen"}
    nodes = [
        Node(
            package="reactive_nav",
            executable="reactive-nav",
            arguments=["node", name],
            name=name,
            exec_name=name,
            parameters=[{key: ParameterValue(v, value_type=type(v)) for key, v in values.items()}],
            additional_env={PARENT_VARIABLE: str(os.getpid())},
            on_exit=None if name == "recorder" else Shutdown(reason=f"{name} ended"),
            **common,
        )
        for name, values in graph.nodes.items()
    ]
    if graph.rviz:
        clock = {"use_sim_time": graph.nodes["guard"]["use_sim_time"]}
        viewer = {"package": "rviz2", "executable": "rviz2", "parameters": [clock]}
        nodes.append(Node(arguments=graph.rviz, **viewer, **common))
    return nodes
