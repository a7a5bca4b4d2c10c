"""From launch to the first frame of a small trace, against an empty libadwaita window."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from harness import BUILD, ROUNDS, Command, Report

TOP = Path(__file__).resolve().parent.parent
SAMPLE = TOP / "data" / "samples" / "eztrace-late"
RATIO = 1.3


def time_first_frame(command: Command) -> float:
    start = time.monotonic()
    return int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout) / 1e6 - start


def compare(report: Report, title: str) -> None:
    commands: list[Command] = [[BUILD / "first-frame", SAMPLE], [BUILD / "empty-window"]]
    rounds = [[time_first_frame(command) for command in commands] for _ in range(5 * ROUNDS + 1)]
    ours, empty = map(statistics.median, zip(*rounds[1:]))
    report.check(f"{title}, time ratio", ours / empty, RATIO, f"{ours:.3f} s; empty {empty:.3f} s")


def main() -> int:
    if "--has-display" not in sys.argv:
        with_display = TOP / "tests" / "support" / "with-display"
        os.execv(with_display, [with_display, sys.executable, __file__, "--has-display"])

    for kind in ("CACHE", "DATA", "STATE"):
        os.environ[f"XDG_{kind}_HOME"] = str(BUILD / "user")

    report = Report()
    compare(report, "launch with OpenGL turned off")

    # A desktop always has GTK set OpenGL up, though here it is only Mesa's software.
    os.environ.pop("GDK_DEBUG", None)
    os.environ.pop("GDK_DISABLE", None)
    compare(report, "launch")
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
