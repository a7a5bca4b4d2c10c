"""The Logical view and clock repair on ten million events, against OTF2's bare reader."""

import sys

from harness import BUILD, WEFT_CLI, Report, generated_trace, measure

RECORDS = 10**7
BYTES_PER_RECORD = 40
REPAIR_RATIO = 0.25


def main() -> int:
    report = Report()
    picture = ["-o", BUILD / "logical.png"]

    for shape in ("halo", "irregular"):
        anchor = generated_trace(shape, "otf2", millions=10)
        title = f"render logical {shape}"
        ours = [WEFT_CLI, "render", "--view", "logical", anchor, *picture]
        cost = report.compare(title, ours, ["otf2-print", "--silent", anchor], 1)
        report.check(f"{title}, bytes a record", cost.peak_bytes / RECORDS, BYTES_PER_RECORD)

    for name, drift in (("skew", 0), ("skew and drift", 500)):
        anchor = generated_trace("halo", "otf2", millions=10, skew_ns=10**7, drift_ppm=drift)
        repaired, raw, yardstick = measure(
            [WEFT_CLI, "render", anchor, *picture],
            [WEFT_CLI, "render", "--raw-clocks", anchor, *picture],
            ["otf2-print", "--silent", anchor],
        )
        added = repaired.seconds - raw.seconds
        report.check(f"repair of {name}, added", added / yardstick.seconds, REPAIR_RATIO, f"{added:.3f} s")

    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
