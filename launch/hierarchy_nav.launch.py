"""Obstacle avoidance by a hierarchy of small networks. List its arguments with --show-args."""

from reactive_nav.nodes.launching import launch_description


def generate_launch_description():
    return launch_description("hierarchy_nav")
