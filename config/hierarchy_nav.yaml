# Defaults of hierarchy_nav.launch.py. Copy what you want to change into a file of your own, and
# give it as params_file:=FILE. docs/reference.md lists every parameter with its bounds.
/**:
  ros__parameters:
    robot: khepera
    stamped: auto
/**/controller:
  ros__parameters:
    policy: hierarchy
    front_response: auto
/**/guard:
  ros__parameters:  # sim:=true lifts both of these
    autostart: false
    max_speed: 0.2
/**/simulator:
  ros__parameters:
    world: maze
    seed: 0
    speed: 1.0
/**/khepera_driver:
  ros__parameters:
    calibrate: true
