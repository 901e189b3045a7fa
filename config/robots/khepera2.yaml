# K-Team Khepera II. Poses: Webots' model. The curve is fitted to a real robot.
version: 1
name: khepera2
radius: 0.035
margin: 0.012
drive:
  max_speed: 0.04
  max_reverse: 0.04
  max_turn: 1.51
  acceleration: 0.4  # the four rates are cautious estimates
  braking: 0.4
  turn_acceleration: 15.0
  turn_braking: 15.0
  track: 0.053
sensing:
  source: range_topics
  topic: ir/{name}
  rate: 10
  min_range: 0.003
  max_range: 0.04
  cone_deg: 24
  zero_means: too_close
  sensors:
    - {name: s0, x: 0.015, y: 0.027, bearing_deg: 63}
    - {name: s1, x: 0.022, y: 0.021, bearing_deg: 34}
    - {name: s2, x: 0.029, y: 0.007, bearing_deg: 0}
    - {name: s3, x: 0.029, y: -0.007, bearing_deg: 0}
    - {name: s4, x: 0.022, y: -0.021, bearing_deg: -36}
    - {name: s5, x: 0.015, y: -0.027, bearing_deg: -68}
    - {name: s6, x: -0.029, y: -0.007, bearing_deg: 180}
    - {name: s7, x: -0.029, y: 0.007, bearing_deg: 180}
  infrared: {half_distance: 0.0042, steepness: 1.45, baseline: 53, spread: 0.125, noise: 3}
wall: {gap: 0.024, tolerance: 0.012}
weave: 0.15
serial: khepera
