# GCtronic e-puck2 with the epuck_ros2 driver, or in Webots. The curve is an estimate.
version: 1
name: epuck2
radius: 0.037
margin: 0.012
drive:
  max_speed: 0.05  # it can do 0.15, but its infrared sees only a few centimetres
  max_reverse: 0.05
  max_turn: 1.76
  acceleration: 0.5  # the four rates are cautious estimates
  braking: 0.5
  turn_acceleration: 15.0
  turn_braking: 15.0
  track: 0.05685
sensing:
  source: range_topics
  topic: "{name}"
  rate: 15.6
  min_range: 0.005
  max_range: 0.04
  trust_limits: false  # the driver declares 9 to 25 mm, and publishes beyond both
  zero_means: too_close
  cone_deg: 15
  sensors:
    - {name: ps0, x: 0.0338, y: -0.0091, bearing_deg: -15}
    - {name: ps1, x: 0.0247, y: -0.0247, bearing_deg: -45}
    - {name: ps2, x: 0.0, y: -0.035, bearing_deg: -90}
    - {name: ps3, x: -0.0303, y: -0.0175, bearing_deg: -150}
    - {name: ps4, x: -0.0303, y: 0.0175, bearing_deg: 150}
    - {name: ps5, x: 0.0, y: 0.035, bearing_deg: 90}
    - {name: ps6, x: 0.0247, y: 0.0247, bearing_deg: 45}
    - {name: ps7, x: 0.0338, y: 0.0091, bearing_deg: 15}
  infrared: {half_distance: 0.006, steepness: 1.6, baseline: 15, spread: 0.1, noise: 1}
wall: {gap: 0.026, tolerance: 0.012}
weave: 0.25
