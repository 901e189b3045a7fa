# MetraLabs SCITOS G5 on its SICK S300 laser, which is what its ROS 2 drivers publish.
# The scan is cut into 24 sectors. Those behind the robot are blind.
version: 1
name: scitos_g5_laser
radius: 0.31
footprint: [
  [0.235, 0.031], [0.211, 0.123], [0.167, 0.196], [0.101, 0.257], [0.019, 0.297], [-0.075, 0.311],
  [-0.211, 0.295], [-0.311, 0.25], [-0.411, 0.185], [-0.511, 0.1], [-0.515, 0.0],
  [-0.511, -0.1], [-0.411, -0.185], [-0.311, -0.25], [-0.211, -0.295],
  [-0.075, -0.311], [0.019, -0.297], [0.101, -0.257], [0.167, -0.196], [0.211, -0.123], [0.235, -0.031],
]
margin: 0.12
drive:
  max_speed: 1.0
  max_reverse: 0.4
  max_turn: 2.094
  acceleration: 0.8
  braking: 0.9
  turn_acceleration: 3.142
  turn_braking: 4.538
  track: 0.31
sensing:
  source: scan
  topic: scan
  rate: 25
  min_range: 0.02
  max_range: 5.0  # it sees further, but no policy needs to
  # The crop is the one that sicks300_ros2 gives its filtered scan.
  laser: {x: 0.109, view_deg: 270, crop_deg: [-117.5, 127.2], beams: 541, frame: base_laser_link}
  noise: 0.01
wall: {gap: 0.7, tolerance: 0.2}
bumper:
  topic: bumper
  type: scitos2_msgs/msg/BumperStatus
  fields: [bumper_activated]
  latched: true
emergency_stop:
  topic: emergency_stop_status
  type: scitos2_msgs/msg/EmergencyStopStatus
  fields: [emergency_stop_activated]
  latched: true
