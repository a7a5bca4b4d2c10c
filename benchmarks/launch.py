"""From launch to the first frame of a small trace, against an empty libadwaita window."""

import os
import sys
from pathlib import Path

from harness import BUILD, Report

TOP = Path(__file__).resolve().parent.parent
SAMPLE = TOP / "data" / "samples" / "eztrace-late"
RATIO = 1.3


def main() -> int:
    if "--has-display" not in sys.argv:
        with_display = TOP / "tests" / "support" / "with-display"
        os.execv(with_display, [with_display, sys.executable, __file__, "--has-display"])

    for kind in ("CACHE", "DATA", "STATE"):
        os.environ[f"XDG_{kind}_HOME"] = str(BUILD / "user")

    report = Report()
    commands = [BUILD / "first-frame", SAMPLE], [BUILD / "empty-window"]
    report.compare("launch with OpenGL turned off", *commands, RATIO)

    # A desktop always has GTK set OpenGL up, though here it is only Mesa's software.
    os.environ.pop("GDK_DEBUG", None)
    os.environ.pop("GDK_DISABLE", None)
    report.compare("launch", *commands, RATIO)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
