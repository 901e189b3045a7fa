# K-Team Khepera IV, through khepera_driver or any bridge that publishes its raw counts.
# The curve is fitted to the table in Webots' model, not to a real robot.
version: 1
name: khepera4
radius: 0.0704
margin: 0.02
drive:
  max_speed: 0.1  # it can do 0.8, but its infrared sees only a few centimetres
  max_reverse: 0.1
  max_turn: 1.9
  acceleration: 0.8  # the four rates are cautious estimates
  braking: 0.8
  turn_acceleration: 15.0
  turn_braking: 15.0
  track: 0.1054
sensing:
  source: counts
  topic: ir_sensors  # the four floor sensors at the end of the array are ignored
  rate: 12.5
  min_range: 0.025
  max_range: 0.09
  cone_deg: 30
  sensors:
    - {name: s0, x: -0.0481, y: 0.0481, bearing_deg: 135}
    - {name: s1, x: 0.0, y: 0.068, bearing_deg: 90}
    - {name: s2, x: 0.0481, y: 0.0481, bearing_deg: 45}
    - {name: s3, x: 0.068, y: 0.0, bearing_deg: 0}
    - {name: s4, x: 0.0481, y: -0.0481, bearing_deg: -45}
    - {name: s5, x: 0.0, y: -0.068, bearing_deg: -90}
    - {name: s6, x: -0.0481, y: -0.0481, bearing_deg: -135}
    - {name: s7, x: -0.068, y: 0.0, bearing_deg: 180}
  infrared: {half_distance: 0.048, steepness: 5.1, baseline: 100, spread: 0.1, noise: 4}
wall: {gap: 0.055, tolerance: 0.025}
weave: 0.3
serial: khepera4
