"""Ten times the input may cost little more than ten times the time and memory, whatever its shape."""

import sys
from pathlib import Path

from harness import WEFT_CLI, Report, generated, measure

GENERATOR = Path(__file__).with_name("generate-extreme.py")
SIZE = 1_000_000
# How much more than in proportion to its bytes the larger input may cost; it outgrows the caches.
SLACK = 1.5

CALLS = ["recursion", "names", "one-lane"]
LANES = [*CALLS, "tiny-lanes"]
SHAPES = {
    "caliper": [*LANES, "all-to-all"],
    "chrome": [*LANES, "all-to-all"],
    "otf": [*LANES, "all-to-all"],
    "paje": [*LANES, "all-to-all"],
    "r-events": LANES,
    "rprof": CALLS,
    "rir-csv": ["names", "one-lane"],
    "shiviz": ["names", "one-lane", "tiny-lanes", "all-to-all"],
    "igv-xml": ["chain", "hub"],
    "pir": ["chain", "hub"],
}
# These take far more room for each step of their size.
SMALLER = {("rir-csv", "names"): 5, ("shiviz", "all-to-all"): 50}


def make(shape: str, form: str, size: int) -> Path:
    return generated(
        f"{shape}-{size}.{form}", lambda path: [sys.executable, GENERATOR, shape, form, path, str(size)]
    )


def count_bytes(path: Path) -> int:
    return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))


def main() -> int:
    report = Report()
    for form, shapes in SHAPES.items():
        for shape in shapes:
            size = SIZE // SMALLER.get((form, shape), 1)
            small, large = make(shape, form, size // 10), make(shape, form, size)
            less, more = measure(*([WEFT_CLI, "info", "--no-index", path] for path in (small, large)))
            growth = max(more.seconds / less.seconds, more.peak_bytes / less.peak_bytes)
            report.check(
                f"{form}, {shape}",
                growth * count_bytes(small) / count_bytes(large),
                SLACK,
                f"{less.seconds:.3f} s; {more.seconds:.3f} s and {more.peak_bytes / 2**20:.0f} MiB",
            )
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
