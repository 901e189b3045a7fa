name: colcon
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy, kilted]
    container: ros:${{ matrix.distro }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          path: src/reactive_nav
      - name: Install
        run: |
          apt-get update
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install --from-paths src --ignore-src -y
          apt-get install -y python3-venv
          python3 -m venv --system-site-packages /opt/venv
          /opt/venv/bin/pip install "numpy<1.27" "scipy<1.14" numba cmaes contourpy mcap rosbags lz4 zstandard
      - name: Build and test
        run: |
          # shellcheck disable=SC1090
          . "/opt/ros/$ROS_DISTRO/setup.bash"
          /opt/venv/bin/python -m colcon build
          /opt/venv/bin/python -m colcon test --event-handlers console_direct+ --return-code-on-test-failure
