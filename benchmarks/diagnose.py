"""From start to exit, the diagnosis of ten million events against OTF2's own bare reader."""

import sys

from harness import WEFT_CLI, Report, generated_trace

RATIO = 1.5


def main() -> int:
    report = Report()
    for shape in ("halo", "irregular"):
        anchor = generated_trace(shape, "otf2", millions=10)
        report.compare(
            f"diagnose {shape}.otf2",
            [WEFT_CLI, "diagnose", anchor],
            ["otf2-print", "--silent", anchor],
            RATIO,
        )
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
