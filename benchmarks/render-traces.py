"""From start to exit, a picture of ten million events against the format's own bare reader."""

import json
import subprocess
import sys

from harness import BUILD, WEFT_CLI, Report, generated_trace

YARDSTICKS = {"otf2": ("otf2-print", 0.5), "otf": ("otfprint", 0.25)}
BYTES_PER_RECORD = 24


def main() -> int:
    report = Report()
    for form, (yardstick, ratio) in YARDSTICKS.items():
        for shape in ("halo", "irregular"):
            anchor = generated_trace(shape, form, millions=10)
            info = json.loads(subprocess.check_output([WEFT_CLI, "info", "--json", anchor]))
            title = f"render {shape}.{form}"
            cost = report.compare(
                title,
                [WEFT_CLI, "render", anchor, "--size", "1920x1080", "-o", BUILD / f"{shape}.png"],
                [yardstick, "--silent", anchor],
                ratio,
            )
            per_record = cost.peak_bytes / info["records"]
            report.check(f"{title}, bytes a record", per_record, BYTES_PER_RECORD)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
