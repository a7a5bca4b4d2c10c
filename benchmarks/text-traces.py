"""Chrome trace events, Pajé and vector-clock logs to a picture, at a million events each."""

import os
import shutil
import sys
from pathlib import Path

from harness import BUILD, WEFT_CLI, Command, Report, generated, measure

GENERATOR = Path(__file__).with_name("generate-text-trace.py")
EVENTS = 1_000_000
# How much longer than in proportion a file ten times the size may take.
LINEARITY = 1.2


def trace(form: str, events: int = EVENTS) -> Path:
    return generated(
        f"ring-{events}.{form}",
        lambda path: [sys.executable, GENERATOR, form, path, f"--events={events}"],
    )


def render(path: Path) -> Command:
    return [WEFT_CLI, "render", path, "-o", BUILD / "text-trace.png"]


def main() -> int:
    report = Report()

    chrome = trace("chrome")
    cost = report.compare("Chrome", render(chrome), [BUILD / "scan-json", chrome], 3)
    report.check("Chrome, memory over file size", cost.peak_bytes / chrome.stat().st_size, 1)

    paje = trace("paje")
    report.compare("Pajé and pj_dump", render(paje), ["pj_dump", paje], 1 / 5)
    if shutil.which("vite") is not None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        report.compare("Pajé and ViTE", render(paje), ["vite", paje, "-e", BUILD / "vite.svg"], 1 / 20)
    else:
        print("ViTE is not installed, so its target was not checked")

    small, large = trace("shiviz", EVENTS // 10), trace("shiviz")
    small_cost, large_cost = measure(render(small), render(large))
    report.check(
        "Vector clocks, linearity",
        large_cost.seconds / small_cost.seconds / (large.stat().st_size / small.stat().st_size),
        LINEARITY,
        f"{small_cost.seconds:.3f} s; {large_cost.seconds:.3f} s and {large_cost.peak_bytes / 2**20:.0f} MiB",
    )
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
