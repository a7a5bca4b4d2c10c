"""Building an index of 100 million events, alone and with MPI, and opening it again.

WEFT_BENCHMARK_MILLIONS sets another size. The trace takes 14 bytes an event, and so does its index.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from harness import BUILD, ROUNDS, WEFT_CLI, Command, Report, generated_trace, run

WITH_DISPLAY = Path(__file__).resolve().parent.parent / "tests" / "support" / "with-display"
MILLIONS = int(os.environ.get("WEFT_BENCHMARK_MILLIONS", "100"))


def index_command(anchor: Path) -> Command:
    return [WEFT_CLI, "index", anchor]


def index_of(anchor: Path) -> Path:
    return anchor.with_name(anchor.name + ".weft-index")


def peak_anonymous_bytes(command: Command) -> int:
    """The most memory without a file behind it, looked at every 5 ms."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            sizes = (line.split()[1] for line in lines if line.startswith(("RssAnon", "RssShmem")))
            peak = max(peak, 1024 * sum(map(int, sizes)))
            time.sleep(0.005)
    if process.returncode != 0:
        sys.exit("the index could not be built")
    return peak


def time_builds(anchor: Path, *commands: Command) -> list[float]:
    """The median time of each command, run in turn, each with no index there."""

    def time_once(command: Command) -> float:
        index_of(anchor).unlink(missing_ok=True)
        return run(command).seconds

    rounds = [[time_once(command) for command in commands] for _ in range(ROUNDS + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:])]


def check_size_and_memory(report: Report, title: str, anchor: Path) -> None:
    index_of(anchor).unlink(missing_ok=True)
    peak = peak_anonymous_bytes(index_command(anchor))
    records = json.loads(subprocess.check_output([WEFT_CLI, "info", "--json", anchor]))["records"]
    report.check(f"{title}, MB not reclaimable", peak / 1e6, 1000)
    report.check(f"{title}, bytes a record", index_of(anchor).stat().st_size / records, 20)


def check_window(report: Report, title: str, anchor: Path) -> None:
    def time_first_frame() -> float:
        script = 'python3 -c "import time; print(time.monotonic())" && exec "$@"'
        command = [WITH_DISPLAY, "sh", "-c", script, "sh", BUILD / "first-frame", anchor]
        start, painted = subprocess.check_output(command).split()
        return int(painted) / 1e6 - float(start)

    seconds = statistics.median([time_first_frame() for _ in range(ROUNDS + 1)][1:])
    report.check(f"{title}, first frame in s", seconds, 0.3)

    command = [WITH_DISPLAY, BUILD / "measure-frames", anchor, "timeline"]
    times = json.loads(subprocess.check_output(command))["zoom and pan"]
    exact = f"{times['sharp']:.0%} exact at once"
    report.check(f"{title}, 99% of frames in ms", times["99"], 16, exact)


def check_ranks(report: Report, anchor: Path) -> None:
    os.environ |= {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    launch = ["mpirun", "--mca", "pml", "ob1", "--use-hwthread-cpus", "--bind-to", "hwthread", "-n"]
    one, two = time_builds(anchor, *([*launch, count, *index_command(anchor)] for count in "12"))
    detail = f"{one / two:.2f} times as fast: {two:.2f} s"
    report.check("two ranks against one, time ratio", two / one, 1 / 1.6, detail)


def main() -> int:
    report = Report()
    for shape, lanes in (("halo", 64), ("irregular", 64), ("halo", 4096)):
        anchor = generated_trace(shape, "otf2", MILLIONS, lanes)
        title = f"{shape} {MILLIONS}M x {lanes}"
        ours, other = time_builds(anchor, index_command(anchor), ["otf2-print", "--silent", anchor])
        detail = f"{ours:.2f} s; otf2-print {other:.2f} s"
        report.check(f"{title}, time ratio", ours / other, 0.75, detail)
        check_size_and_memory(report, title, anchor)
        if (BUILD / "first-frame").exists():
            check_window(report, title, anchor)
        if shape == "halo" and lanes == 64 and shutil.which("mpirun"):
            check_ranks(report, anchor)
        index_of(anchor).unlink()

    # What is hardest on memory: lanes that cannot be built in it, and clocks that need a sweep.
    for title, anchor in (
        ("two huge lanes", generated_trace("halo", "otf2", MILLIONS, 2)),
        ("drifting clocks", generated_trace("halo", "otf2", MILLIONS, 64, 50000, 100)),
    ):
        check_size_and_memory(report, title, anchor)
        index_of(anchor).unlink()
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
