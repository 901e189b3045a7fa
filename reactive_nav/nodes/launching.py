"""The node graph in the terms of `ros2 launch`."""

import os
from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from launch import LaunchDescription
from reactive_nav.nodes.graph import ARGUMENTS, PARENT_VARIABLE, describe


def launch_description(launch: str) -> Any:
    declared = [
        DeclareLaunchArgument(name, default_value="", description=about)
        for name, about in ARGUMENTS.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=_nodes, args=[launch])])


def _nodes(context: Any, launch: str) -> list[Any]:
    graph = describe(launch, {name: context.launch_configurations[name] for name in ARGUMENTS})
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
