# Neato robot vacuum, as used in robotics courses. Its front is square. Sizes and rates are
# estimates; the laser's mounting is the one that its driver publishes on /tf_static.
version: 1
name: neato
radius: 0.165
footprint: [
  [0.15, 0.165], [0.0, 0.165], [-0.064, 0.154], [-0.118, 0.118], [-0.154, 0.064], [-0.167, 0.0],
  [-0.154, -0.064], [-0.118, -0.118], [-0.064, -0.154], [0.0, -0.165], [0.15, -0.165],
]
margin: 0.08
drive:
  max_speed: 0.3
  max_reverse: 0.3
  max_turn: 2.0
  acceleration: 0.6
  braking: 0.6
  turn_acceleration: 4.0
  turn_braking: 4.0
  track: 0.248
sensing:
  source: scan
  topic: scan
  rate: 5
  min_range: 0.02
  max_range: 5.0
  laser: {x: -0.1, yaw_deg: 180, frame: base_laser_link}
  zero_means: clear
  noise: 0.01
  dropout: 0.01
wall: {gap: 0.45, tolerance: 0.15}
bumper:
  topic: bump
  type: neato2_interfaces/msg/Bump
  fields: [left_front, left_side, right_front, right_side]
