"""Queries and pictures of a Caliper trace against a bare scan of it, and queries of an open trace."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, WEFT_CLI, Report, generated, generated_trace, measure

RECORDS = 2_000_006
RECORDS_PER_BLOCK = 99_600
STAGES = ("assemble", "smooth", "reduce")
KERNELS = 32
BY_PATH = "select count(),sum(time.duration.ns) group by path format tree"
BY_NAME = "select name,rank,count(),sum(time.duration.ns) where kind=span group by name,rank"

# From the name of an attribute to its type and its property bits.
ATTRIBUTES = {
    "cali.caliper.version": (3, 1612),
    **{name: (3, 276) for name in ("region", "phase", "loop")},
    **{f"event.{edge}#{name}": (3, 84) for edge in ("begin", "end") for name in ("region", "phase", "loop")},
    **{f"event.{edge}#iteration#step": (1, 85) for edge in ("begin", "end")},
    **{name: (2, 2133) for name in ("region.count", "time.duration.ns")},
    "time.offset.ns": (2, 85),
}

Snapshot = tuple[int, dict[str, int]]


class Stream:
    """The nodes of a stream, and the snapshots of one thread that runs a solver."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[int, str, int], int] = {}
        self.ids = {
            name: self.node(8, name, self.node(10, str(bits), kind))
            for name, (kind, bits) in ATTRIBUTES.items()
        }
        iteration = self.node(self.node(8, "class.iteration", 6), "true", 1)
        self.ids["iteration#step"] = self.node(8, "iteration#step", self.node(10, "21", iteration))
        self.version = self.node(self.ids["cali.caliper.version"], "2.15.0")

    def node(self, attribute: int, data: str, parent: int = 0) -> int:
        return self.nodes.setdefault((attribute, data, parent), 100 + len(self.nodes))

    def calls(self, path: list[tuple[str, str]], parent: int, values: dict[str, int]) -> Iterator[Snapshot]:
        """The begin and end of the first region of the path, around what happens inside it."""
        (attribute, name), *rest = path
        inside = self.node(self.ids[attribute], name, parent)
        yield self.node(self.ids[f"event.begin#{attribute}"], name, parent), values
        if rest:
            yield from self.calls(rest, inside, values)
        elif attribute == "loop":
            yield from self.iterations(inside)
        elif name in STAGES:
            for call in range(2):
                kernel = (7 * values["iteration#step"] + 5 * STAGES.index(name) + 3 * call) % KERNELS
                yield from self.calls([("region", f"kernel_{kernel:02}")], inside, values)
        yield self.node(self.ids[f"event.end#{attribute}"], name, inside), values | {"region.count": 1}

    def iterations(self, loop: int) -> Iterator[Snapshot]:
        for number in range(RECORDS // 20):
            values = {"iteration#step": number}
            yield loop, {"event.begin#iteration#step": number}
            for stage in STAGES:
                yield from self.calls([("region", stage)], loop, values)
            yield loop, values | {"event.end#iteration#step": number, "region.count": 1}

    def write(self, path: Path) -> None:
        """As in a recording, the blocks of records come newest first."""
        lines = []
        offset = 0
        outermost = [("region", "main"), ("phase", "solve"), ("loop", "step")]
        for index, (context, values) in enumerate(self.calls(outermost, 0, {})):
            duration = 260 + index * 7919 % 200
            offset += duration
            values = values | {"time.offset.ns": offset, "time.duration.ns": duration}
            ids = "=".join(str(self.ids[name]) for name in values)
            data = "=".join(map(str, values.values()))
            lines.append(f"__rec=ctx,ref={self.version}={context},attr={ids},data={data}\n")

        with path.open("w") as file:
            for (attribute, data, parent), number in self.nodes.items():
                file.write(f"__rec=node,id={number},attr={attribute},data={data}")
                file.write(f",parent={parent}\n" if parent else "\n")
            for first in reversed(range(0, len(lines), RECORDS_PER_BLOCK)):
                file.writelines(lines[first : first + RECORDS_PER_BLOCK])
            file.write(f"__rec=globals,ref={self.version}\n")


def main() -> int:
    report = Report()
    stream = generated("solver-2M.cali", lambda path: [sys.executable, __file__, path])
    scan = ["mawk", "-F,", "{n+=NF} END{print n}", stream]
    commands = {
        "query": (["query", BY_PATH, stream], 2.5),
        "render": (["render", stream, "--size", "1920x1080", "-o", BUILD / "solver.png"], 3.5),
    }
    for title, (arguments, ratio) in commands.items():
        cost = report.compare(f"{title} solver.cali", [WEFT_CLI, *arguments], scan, ratio)
        report.check(f"{title} solver.cali, memory by file size", cost.peak_bytes / stream.stat().st_size, 1)

    # Nearly every call in the irregular trace has a path of its own. The window shows the first
    # 250,000 of those 2.5 million, and the command line prints them all, which is 200 MB.
    for shape in ("halo", "irregular"):
        anchor = generated_trace(shape, "otf2", millions=10)
        for title, query in (("path", BY_PATH), ("name", BY_NAME)):
            waited = float(subprocess.check_output([BUILD / "measure-ranges", anchor, query]))
            report.check(f"query open {shape}.otf2 by {title}, seconds", waited / 1000, 0.3)
            whole, loading = measure([WEFT_CLI, "query", query, anchor], [WEFT_CLI, "query", "limit 0", anchor])
            report.check("  and print every row, seconds", whole.seconds - loading.seconds, 0.3)
    return report.finish()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        Stream().write(Path(sys.argv[1]))
    else:
        sys.exit(main())
