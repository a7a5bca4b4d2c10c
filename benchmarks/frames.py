"""Frame times in the real window, while zooming and panning at every scale, and when clicking."""

import json
import os
import subprocess
import sys
from pathlib import Path

from harness import BUILD, Report, generated_program, generated_trace

WITH_DISPLAY = Path(__file__).resolve().parent.parent / "tests" / "support" / "with-display"
FRAME_MS = 16
CONE_MS = 100

# The view, the shape, millions of events, and lanes.
CASES = [
    ("timeline", "halo", 10, 64),
    ("timeline", "irregular", 10, 64),
    ("timeline", "halo", 10, 4096),
    ("timeline", "halo", 100, 64),
    ("timeline", "halo", 100, 4096),
    ("logical", "halo", 10, 64),
    ("logical", "irregular", 10, 64),
]


def main() -> int:
    report = Report()
    user = {"GSETTINGS_BACKEND": "memory"}
    kinds = ("CACHE", "CONFIG", "DATA", "STATE")
    user |= {f"XDG_{kind}_HOME": str(BUILD / "user") for kind in kinds}
    for view, shape, millions, lanes in CASES:
        anchor = generated_trace(shape, "otf2", millions, lanes)
        command = [WITH_DISPLAY, BUILD / "measure-frames", anchor, view]
        times = json.loads(subprocess.check_output(command, env=os.environ | user))
        title = f"{view} {shape} {millions}M x {lanes}"
        report.check(
            f"{title}, 99% of frames",
            times["frame_99"],
            FRAME_MS,
            f"median {times['frame_median']:.1f} ms; {times['sharp_share']:.0%} exact at once, "
            f"the rest within {times['sharp_after_worst']:.0f} ms",
        )
        report.check(f"{title}, 95% of clicks", times["click_95"], FRAME_MS)
        if millions == 10:
            report.check(f"{title}, 95% of cones", times["cone_95"], CONE_MS)

    command = [WITH_DISPLAY, BUILD / "measure-graph-view", generated_program(31000)]
    times = json.loads(subprocess.check_output(command, env=os.environ | user))
    median = f"median {times['frame_median']:.1f} ms"
    report.check("graph of 31,000 nodes, 99% of frames", times["frame_99"], FRAME_MS, median)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
