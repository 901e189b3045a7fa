# Clearpath TurtleBot 4. Its RPLIDAR is turned a quarter round: scan angle 0 is the robot's left.
version: 1
name: turtlebot4
radius: 0.175
margin: 0.08
drive:
  max_speed: 0.306
  max_reverse: 0.15
  max_turn: 1.9
  acceleration: 0.9  # the four rates are cautious estimates
  braking: 0.9
  turn_acceleration: 5.0
  turn_braking: 5.0
  track: 0.233
sensing:
  source: scan
  topic: scan
  rate: 8
  min_range: 0.15
  max_range: 4.0
  laser: {x: -0.04, yaw_deg: 90, beams: 720, frame: rplidar_link}
  noise: 0.008
  dropout: 0.005
wall: {gap: 0.35, tolerance: 0.12}
bumper:
  topic: hazard_detection
  type: irobot_create_msgs/msg/HazardDetectionVector
  fields: [detections.type]
  values: [1, 2, 4]  # a bump, a cliff, a dropped wheel
