# K-Team Khepera I, the robot of Siddique et al. s0 to s7 are the paper's s1 to s8.
# Poses: the Player project's driver. The curve is fitted to a real robot: see docs/hierarchy.md.
version: 1
name: khepera
radius: 0.0275
margin: 0.01
drive:
  max_speed: 0.04  # the paper's 5 wheel units of 8 mm/s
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
  min_range: 0.016
  max_range: 0.04
  cone_deg: 24
  zero_means: too_close
  sensors:
    - {name: s0, x: 0.010, y: 0.024, bearing_deg: 90}
    - {name: s1, x: 0.019, y: 0.017, bearing_deg: 45}
    - {name: s2, x: 0.025, y: 0.006, bearing_deg: 0}
    - {name: s3, x: 0.025, y: -0.006, bearing_deg: 0}
    - {name: s4, x: 0.019, y: -0.017, bearing_deg: -45}
    - {name: s5, x: 0.010, y: -0.024, bearing_deg: -90}
    - {name: s6, x: -0.024, y: -0.010, bearing_deg: 180}
    - {name: s7, x: -0.024, y: 0.010, bearing_deg: 180}
  infrared: {half_distance: 0.0255, steepness: 7.5, baseline: 4, spread: 0.125, noise: 3}
wall: {gap: 0.026, tolerance: 0.012}
serial: khepera
