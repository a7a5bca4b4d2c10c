"""`weft-cli stats` on ten million events, against OTF2's bare reader."""

import sys

from harness import WEFT_CLI, Report, generated_trace

RATIO = 0.6


def main() -> int:
    report = Report()

    for shape in ("halo", "irregular"):
        anchor = generated_trace(shape, "otf2", millions=10)
        yardstick = ["otf2-print", "--silent", anchor]
        for name in ("functions", "messages"):
            ours = [WEFT_CLI, "stats", "--report", name, anchor]
            report.compare(f"stats {name} {shape}", ours, yardstick, RATIO)

    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
