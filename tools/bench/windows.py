"""Programs with windows, on a display of their own, watched from outside and all in the same way."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import Absent, Command, Cost, Failure

PATIENCE = 60
# Longer than any timer that either program starts as it opens a level.
QUIET_SECONDS = 1.0
QUIET_LOOKS = 5
# Tiled is never quite still: its tile animations take about 0.006 in that time.
QUIET_CPU_SECONDS = 0.015


@contextmanager
def display(size: str) -> Iterator[dict[str, str]]:
    """Gives the environment that leads there."""
    for tool in ("Xvfb", "xdotool"):
        if not shutil.which(tool):
            raise Absent(f"{tool} is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout is not None
            if not (number := server.stdout.readline().strip()):
                raise Failure("Xvfb did not start")
            yield {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


class Program:
    def __init__(self, process: subprocess.Popen[bytes], environment: dict[str, str]) -> None:
        self._process = process
        self._environment = environment

    def cpu_seconds(self) -> float:
        """Of all its threads, to the nanosecond. The number is what clock_getcpuclockid gives on Linux."""
        if self._process.poll() is not None:
            raise Failure(f"{self._process.args!r} ended by itself")
        return time.clock_gettime(~self._process.pid << 3 | 2)

    def _megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def xdotool(self, *words: str) -> str:
        return subprocess.run(["xdotool", *words], env=self._environment, capture_output=True,
                              encoding="utf-8", errors="replace").stdout

    def window(self, title: str) -> str:
        """One that shows, and whose title fits the pattern. Empty if there is none."""
        shown = self.xdotool("search", "--onlyvisible", "--pid", str(self._process.pid)).split()
        return next((each for each in shown if re.search(title, self.xdotool("getwindowname", each))), "")

    def wait_until_quiet(self, title: str) -> Cost:
        """Gives all that it took until such a window showed, and the program had nothing more to do."""
        deadline = time.monotonic() + PATIENCE
        used: list[float] = []
        while time.monotonic() < deadline:
            if used or self.window(title):
                used.append(self.cpu_seconds())
            if len(used) > QUIET_LOOKS and used[-1] - used[-1 - QUIET_LOOKS] < QUIET_CPU_SECONDS:
                # One look into the quiet, which may have begun with the last of the work.
                return Cost(used[-QUIET_LOOKS], self._megabytes())
            time.sleep(QUIET_SECONDS / QUIET_LOOKS)
        raise Failure(f"{self._process.args!r} did not come to rest with a window called '{title}'")


@contextmanager
def running(command: Command, on: dict[str, str]) -> Iterator[Program]:
    """It is killed, so that it stores nothing and the next one starts as it did."""
    with tempfile.TemporaryDirectory() as runtime:
        environment = {**os.environ, **on, "XDG_RUNTIME_DIR": runtime}
        with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            try:
                yield Program(process, environment)
            finally:
                process.kill()
