# ROBOTIS TurtleBot3 Burger with the LDS-01, LDS-02 or LDS-03 lidar.
version: 1
name: turtlebot3_burger
radius: 0.105
margin: 0.07  # keeps walls beyond the lidar's minimum range
drive:
  max_speed: 0.22
  max_reverse: 0.22
  max_turn: 2.84
  acceleration: 1.0  # the four rates are cautious estimates
  braking: 1.0
  turn_acceleration: 6.0
  turn_braking: 6.0
  track: 0.16
sensing:
  source: scan
  topic: scan
  rate: 5
  min_range: 0.12
  max_range: 3.5
  laser: {x: -0.032, frame: base_scan}
  zero_means: clear  # the LDS-01's word for no return
  nan_means: unknown  # the later ones', also for too close. Set it to clear in rooms beyond their reach
  noise: 0.008
  dropout: 0.005
wall: {gap: 0.3, tolerance: 0.1}
