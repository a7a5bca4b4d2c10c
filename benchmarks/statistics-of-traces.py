"""`weft-cli stats` on ten million events, against OTF2's bare reader; and the window's waits."""

import subprocess
import sys

from harness import BUILD, WEFT_CLI, Report, generated_trace

RATIO = 0.6
MILLISECONDS = 100
TASKS = ("functions", "tree", "callers", "messages", "MPI_*")


def main() -> int:
    report = Report()

    for shape in ("halo", "irregular"):
        anchor = generated_trace(shape, "otf2", millions=10)
        yardstick = ["otf2-print", "--silent", anchor]
        for name in ("functions", "messages"):
            ours = [WEFT_CLI, "stats", "--report", name, anchor]
            report.compare(f"stats {name} {shape}", ours, yardstick, RATIO)

        command = [str(BUILD / "measure-ranges"), str(anchor), *TASKS]
        for task, waited in zip(TASKS, subprocess.check_output(command, text=True).split()):
            report.check(f"wait for {task} {shape}, ms", float(waited), MILLISECONDS)

    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
