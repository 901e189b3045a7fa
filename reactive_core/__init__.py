"""Robots, sensing, policies, the guard, the simulator and data: no paper and no ROS."""
