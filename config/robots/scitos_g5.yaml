# MetraLabs SCITOS G5 with its ring of 24 sonars, a Range topic each.
# Outline and limits: the MIRA model in strands-project/scitos_drivers.
version: 1
name: scitos_g5
radius: 0.31
footprint: [
  [0.235, 0.031], [0.211, 0.123], [0.167, 0.196], [0.101, 0.257], [0.019, 0.297], [-0.075, 0.311],
  [-0.211, 0.295], [-0.311, 0.25], [-0.411, 0.185], [-0.511, 0.1], [-0.515, 0.0],
  [-0.511, -0.1], [-0.411, -0.185], [-0.311, -0.25], [-0.211, -0.295],
  [-0.075, -0.311], [0.019, -0.297], [0.101, -0.257], [0.167, -0.196], [0.211, -0.123], [0.235, -0.031],
]
margin: 0.2  # the sonars cannot measure nearer than this
tail_margin: 0.08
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
  source: range_topics
  topic: sonar/{name}
  rate: 9
  min_range: 0.2
  max_range: 5.0  # rated to 3 m, but the authors' log has echoes up to 5 m, which means none
  cone_deg: 15
  # s0 (the paper's US1) faces back, s6 right, s12 ahead and s18 left.
  ring: {count: 24, first_deg: -180, x: -0.075, radius: 0.31, frame: "sonar/sonar_{index:02}"}
  noise: 0.01
  dropout: 0.02
  glancing_loss: 0.3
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
rule:  # what the authors' log shows
  sectors:
    front: [s10, s11, s12, s13, s14]
    left: [s17, s18, s19]
    right: [s4, s5, s6, s7, s8]
    back: [s22, s23]
  front_stop: 0.9
  near: 0.495
  far: 0.9
