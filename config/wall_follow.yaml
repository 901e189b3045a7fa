# Defaults of wall_follow.launch.py. Copy what you want to change into a file of your own, and
# give it as params_file:=FILE. docs/reference.md lists every parameter with its bounds.
/**:
  ros__parameters:
    robot: scitos_g5
    stamped: auto
/**/controller:
  ros__parameters:
    policy: rule
    wall_side: auto
/**/guard:
  ros__parameters:  # sim:=true lifts both of these
    autostart: false
    max_speed: 0.2
/**/simulator:
  ros__parameters:
    world: lab
    seed: 0
    speed: 1.0
