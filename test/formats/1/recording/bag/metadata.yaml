rosbag2_bagfile_information:
  version: 5
  storage_identifier: mcap
  starting_time:
    nanoseconds_since_epoch: 1000000000
  duration:
    nanoseconds: 555555556
  message_count: 144
  topics_with_message_count:
  - topic_metadata:
      name: /sonar/s0
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s1
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s2
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s3
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s4
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s5
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s6
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s7
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s8
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s9
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s10
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s11
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s12
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s13
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s14
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s15
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s16
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s17
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s18
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s19
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s20
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s21
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s22
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  - topic_metadata:
      name: /sonar/s23
      type: sensor_msgs/msg/Range
      offered_qos_profiles: "- history: 1\n  depth: 10\n  reliability: 1\n  durability:
        2\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
      serialization_format: cdr
    message_count: 6
  compression_format: ''
  compression_mode: ''
  relative_file_paths:
  - bag_0.mcap
  files:
  - path: bag_0.mcap
    starting_time:
      nanoseconds_since_epoch: 1000000000
    duration:
      nanoseconds: 555555556
    message_count: 144
