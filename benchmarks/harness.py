"""Runs a command in turn with its yardstick, and checks the ratio against a target.

Absolute times drift with the machine and its load, so every target is a ratio between the
medians of two commands that ran alternately. A benchmark is a script that builds a Report, calls
compare() or check() for each target, and exits with finish().

The environment names the programs and the place for generated inputs; meson sets it.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

ROUNDS = int(os.environ.get("WEFT_BENCHMARK_ROUNDS", "5"))
BUILD = Path(os.environ["WEFT_BENCHMARK_BUILD"])
DATA = Path(os.environ.get("WEFT_BENCHMARK_DATA", BUILD / "data"))
WEFT_CLI = os.environ["WEFT_CLI"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: float


def run(command: Command) -> Cost:
    """Runs a command once, without its output. A failure ends the benchmark."""
    words = [str(word) for word in command]
    if shutil.which(words[0]) is None:
        sys.exit(f"{words[0]} is not installed")

    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(words[0], words, os.environ, file_actions=quiet), 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(words)}")
    return Cost(seconds, usage.ru_maxrss * 1024)


def measure(*commands: Command) -> list[Cost]:
    """The median cost of each command, run in turn, after a round that warms the caches."""
    rounds = [[run(command) for command in commands] for _ in range(ROUNDS + 1)][1:]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.peak_bytes for cost in costs),
        )
        for costs in zip(*rounds)
    ]


def generated(name: str, command: Callable[[Path], Command]) -> Path:
    """An input file or folder, made on first use by the command that writes to the given path."""
    path = DATA / name
    if not path.exists():
        staging = DATA / f".making-{os.getpid()}"
        staging.mkdir(parents=True)
        try:
            subprocess.run(command(staging / name), check=True)
            (staging / name).rename(path)
        finally:
            shutil.rmtree(staging)
    return path


def generated_trace(
    shape: str, form: str, millions: int, lanes: int = 64, skew_ns: int = 0, drift_ppm: int = 0
) -> Path:
    """The anchor of a halo or irregular trace, as otf2 or otf."""
    options = {"events": millions * 10**6, "lanes": lanes, "skew": skew_ns, "drift": drift_ppm}
    clocks = "".join(f"-{key}{options[key]}" for key in ("skew", "drift") if options[key])
    flags = [f"--{key}={value}" for key, value in options.items()]
    folder = generated(
        f"{shape}-{millions}M-{lanes}{clocks}-{form}",
        lambda path: [BUILD / "generate-trace", shape, form, path, *flags],
    )
    return folder / f"{shape}.{form}"


def trace_recipe(shape: str, millions: int, lanes: int) -> Path:
    """An input that is generated as it is loaded, with BUILD in WEFT_LOADER_PATH."""
    line = f"weft-recipe {shape} {millions * 10**6} {lanes}"
    return generated(
        f"{shape}-{millions}M-{lanes}.recipe",
        lambda path: ["sh", "-c", 'echo "$1" > "$0"', path, line],
    )


def generated_program(nodes: int, phases: int = 1) -> Path:
    """A made-up compilation, as IGV XML."""
    generator = Path(__file__).parent / "graphs" / "generate-program.py"
    return generated(
        f"program-{nodes}-{phases}.xml",
        lambda path: [sys.executable, generator, path, str(nodes), str(phases)],
    )


class Report:
    """A table of measurements against their targets, printed as it grows."""

    def __init__(self) -> None:
        self.misses = 0
        print(f"{'':44} {'measured':>9} {'at most':>9}")

    def check(self, title: str, measured: float, limit: float, detail: str = "") -> None:
        verdict = "ok" if measured <= limit else "MISSED"
        self.misses += verdict != "ok"
        print(f"{title:44} {measured:9.2f} {limit:9.2f}  {verdict:6}  {detail}", flush=True)

    def compare(self, title: str, ours: Command, yardstick: Command, ratio: float) -> Cost:
        """Checks the ratio of the wall times, and returns our cost for further checks."""
        cost, other = measure(ours, yardstick)
        self.check(
            f"{title}, time ratio",
            cost.seconds / other.seconds,
            ratio,
            f"{cost.seconds:.3f} s and {cost.peak_bytes / 2**20:.0f} MiB; "
            f"{Path(yardstick[0]).name} {other.seconds:.3f} s",
        )
        return cost

    def finish(self) -> int:
        """The exit status."""
        return 1 if self.misses else 0
