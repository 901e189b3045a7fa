"""The node graph as child processes, for machines without `ros2 launch`."""

import json
import logging
import os
import shutil
import signal
import subprocess
import sys
import time
from typing import IO

from reactive_core.errors import InputError
from reactive_nav.nodes.graph import PARENT_VARIABLE, Graph

GRACE_SECONDS = 1.5
OPTIONAL = ("recorder", "rviz")  # driving goes on without these

log = logging.getLogger(__name__)


class Running:
    """Starts the nodes, and ends them on leaving the `with` block."""

    def __init__(self, graph: Graph, output: IO[bytes] | None = None) -> None:
        commands = {
            name: [sys.executable, "-m", "reactive_nav", "node", name] for name in graph.nodes
        }
        if graph.rviz:
            if not shutil.which("rviz2"):
                raise InputError("rviz:=true needs rviz2, which is not installed")
            commands["rviz"] = ["rviz2", *graph.rviz]
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        for name, command in commands.items():
            command += ["--ros-args", "-r", f"__ns:={graph.namespace}"]
            for old, new in graph.remappings:
                command += ["-r", f"{old}:={new}"]
            clock = {"use_sim_time": graph.nodes["guard"]["use_sim_time"]}
            for key, value in graph.nodes.get(name, clock).items():
                command += ["-p", f"{key}:={json.dumps(value, ensure_ascii=False)}"]
            environment = {**os.environ, PARENT_VARIABLE: str(os.getpid())}
            self.processes[name] = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

    def __enter__(self) -> "Running":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            process.send_signal(signal.SIGTERM)
            process.send_signal(signal.SIGCONT)
        deadline = time.monotonic() + GRACE_SECONDS
        for process in self.processes.values():
            try:
                process.wait(max(deadline - time.monotonic(), 0.01))
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def stop(self, name: str) -> None:
        process = self.processes.pop(name)
        process.terminate()
        process.wait()

    def failure(self) -> str | None:
        """The name of a node that has ended, and without which there is no driving."""
        for name, process in list(self.processes.items()):
            if process.poll() is not None:
                if name not in OPTIONAL:
                    return name
                log.warning("%s has ended. Driving goes on.", name)
                del self.processes[name]
        return None
