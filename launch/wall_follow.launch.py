"""Wall following by a rule or a neural network. List its arguments with --show-args."""

from reactive_nav.nodes.launching import launch_description


def generate_launch_description():
    return launch_description("wall_follow")
