"""An Ř recording to CSV and to a picture, against the time that R needs just to load it."""

import sys
from pathlib import Path

from harness import BUILD, WEFT_CLI, Command, Report, generated, measure

GENERATOR = Path(__file__).with_name("generate-recording.py")
TIME_RATIO = 0.1
BASE_BYTES = 40e6
# How much longer than in proportion a file ten times the size may take.
LINEARITY = 1.2


def recording(events: int, *flags: str) -> Path:
    return generated(
        f"recording-{events}{''.join(flags)}.rds",
        lambda path: [sys.executable, GENERATOR, path, f"--events={events}", *flags],
    )


def commands(path: Path) -> dict[str, Command]:
    return {
        "csv": [WEFT_CLI, "export", "--format", "rir-csv", path],
        "picture": [WEFT_CLI, "render", path, "-o", BUILD / "recording.png"],
    }


def main() -> int:
    report = Report()
    small, large = recording(100_000), recording(1_000_000)
    listings = recording(15_000, "--default-filter", "--llvm-lines=1000")
    load: Command = ["Rscript", "-e", "load(commandArgs(TRUE))", small]

    for name, command in commands(small).items():
        cost = report.compare(f"100k events, {name}", command, load, TIME_RATIO)
        large_cost, listings_cost = measure(commands(large)[name], commands(listings)[name])
        growth = large.stat().st_size / small.stat().st_size
        slowdown = large_cost.seconds / cost.seconds
        report.check(f"1M events, {name}, linearity", slowdown / growth, LINEARITY)

        for title, path, peak in (
            ("100k events", small, cost.peak_bytes),
            ("1M events", large, large_cost.peak_bytes),
            ("mostly LLVM IR", listings, listings_cost.peak_bytes),
        ):
            limit = BASE_BYTES + path.stat().st_size / 3
            report.check(f"{title}, {name}, MB", peak / 1e6, limit / 1e6)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
