"""Frame times in the real window, while zooming, panning, scrolling, grouping and clicking."""

import json
import os
import subprocess
import sys
from pathlib import Path

from harness import BUILD, Report, generated_program, trace_recipe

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
    ("timeline", "halo", 100, 262144),
    ("timeline", "halo", 100, 1),
    ("timeline", "all-to-all", 10, 1024),
    ("timeline", "recursion", 10, 4),
    ("logical", "halo", 10, 64),
    ("logical", "irregular", 10, 64),
    ("logical", "halo", 10, 262144),
    ("logical", "all-to-all", 10, 1024),
    ("logical", "recursion", 10, 4),
]


def main() -> int:
    report = Report()
    user = {"GSETTINGS_BACKEND": "memory", "WEFT_LOADER_PATH": str(BUILD)}
    kinds = ("CACHE", "CONFIG", "DATA", "STATE")
    user |= {f"XDG_{kind}_HOME": str(BUILD / "user") for kind in kinds}
    for view, shape, millions, lanes in CASES:
        has_cones = millions == 10 and lanes <= 4096
        command = [WITH_DISPLAY, BUILD / "measure-frames", trace_recipe(shape, millions, lanes)]
        command += [view, "cones"] if has_cones else [view]
        times = json.loads(subprocess.check_output(command, env=os.environ | user))
        title = f"{view} {shape} {millions}M x {lanes}"
        for motion in ("zoom and pan", "scroll", "group and fit"):
            frames = times[motion]
            report.check(
                f"{title}, {motion}, 99% of frames",
                frames["99"],
                FRAME_MS,
                f"median {frames['median']:.1f} ms; {frames['current']:.0%} on time, "
                f"{frames['sharp']:.0%} exact at once, all within {frames['sharp_after']:.0f} ms",
            )
        report.check(f"{title}, 95% of clicks", times["click_95"], FRAME_MS)
        if has_cones:
            report.check(f"{title}, 95% of cones", times["cone_95"], CONE_MS)

    command = [WITH_DISPLAY, BUILD / "measure-graph-view", generated_program(31000)]
    times = json.loads(subprocess.check_output(command, env=os.environ | user))
    median = f"median {times['frame_median']:.1f} ms"
    report.check("graph of 31,000 nodes, 99% of frames", times["frame_99"], FRAME_MS, median)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
