"""One build description for both colcon and pip."""

import sys
from pathlib import Path

from setuptools import Distribution, find_packages, setup

NAME = "reactive_nav"
ROS_WHEELS = [
    "ros-rclpy[fastrtps]",
    "ros-diagnostic-msgs",
    "ros-geometry-msgs",
    "ros-nav-msgs",
    "ros-sensor-msgs",
    "ros-std-srvs",
    "ros-visualization-msgs",
]
HAS_ROS_WHEELS = 'sys_platform=="linux" and platform_machine=="x86_64" and python_version<"3.14"'

shared = [*Path("config").rglob("*.*"), *Path("launch").glob("*.py"), Path("package.xml")]
data_files = [(str(Path("share", NAME, path.parent)), [str(path)]) for path in sorted(shared)]
data_files.append(("share/ament_index/resource_index/packages", [f"resource/{NAME}"]))
if {"bdist_wheel", "editable_wheel"} & set(sys.argv):  # colcon puts the real command there
    data_files.append((f"lib/{NAME}", ["libexec/reactive-nav"]))


class DistributionWithData(Distribution):
    """Editable installs drop data files unless `has_data` says that there are some."""

    def has_data(self):
        return self.has_data_files()


distribution = setup(
    distclass=DistributionWithData,
    name=NAME,
    version="0.1.0",
    packages=find_packages(include=["reactive_*", "wall_follow_nn*", "hierarchy_nav*"]),
    package_data={"": ["py.typed", "*.html", "*.msg"]},
    data_files=data_files,
    install_requires=[
        "cmaes",
        "contourpy",
        "jinja2",
        "joblib",
        "lz4",
        "matplotlib",
        "mcap",
        "numba>=0.57",
        "numpy>=1.21",
        "pandas",
        "pillow",
        "pydantic>=1.8",
        "pyserial",
        "pyyaml",
        "rich",
        "rosbags",
        "scikit-learn",
        "scipy",
        "shapely>=1.8",
        "threadpoolctl",
        "zstandard",
    ],
    extras_require={
        "ros": [f"{wheel}; {HAS_ROS_WHEELS}" for wheel in ROS_WHEELS],
        "cluster": ["dask[distributed]"],
        "test": [
            "dask[distributed]",
            "hypothesis",
            "ir-sim",
            "pytest",
            "pytest-timeout",
            "pytest-xdist",
        ],
        "dev": [
            "import-linter",
            "mypy",
            "pandas-stubs",
            "reservoirpy",
            "ruff",
            "types-pyserial",
            "types-PyYAML",
        ],
    },
    entry_points={"console_scripts": ["reactive-nav = reactive_nav.cli.main:main"]},
)

# colcon parses the repr of these attributes, and a SpecifierSet has none that it can parse.
for holder in (distribution, distribution.metadata):
    if getattr(holder, "python_requires", None) is not None:
        holder.python_requires = str(holder.python_requires)
