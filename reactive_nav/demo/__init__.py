"""`reactive-nav demo`: record, train and drive, on a stage with ROS or without."""
