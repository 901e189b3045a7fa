"""rosbag2 bags without ROS: reading them, turning them into data sets, and recording them."""
