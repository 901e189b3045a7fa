"""The ROS 2 nodes. Each converts messages, calls logic from the layers below, and publishes."""
