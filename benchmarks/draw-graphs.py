"""The layout of compiler graphs: its speed, its stability, and its faults beside dot's."""

import json
import subprocess
import sys
from pathlib import Path

from drawing import count_faults, read_layout, read_plain
from harness import BUILD, WEFT_CLI, Command, Report, generated, measure
from harness import generated_program as program

UNFILTERED = ("--filters", "none")
FRAME_MS = 16
YARDSTICK_NODES = 308


def output(*command: str | Path, given: str | None = None) -> str:
    return subprocess.run(command, input=given, check=True, text=True, capture_output=True).stdout


def export(path: Path, form: str, *options: str) -> str:
    return output(WEFT_CLI, "export", "--format", form, *UNFILTERED, *options, path)


def check_speed(report: Report) -> None:
    yardstick = BUILD / "yardstick.dot"
    yardstick.write_text(export(program(YARDSTICK_NODES), "dot"), encoding="utf-8")
    render: Command = [WEFT_CLI, "render", program(31000), *UNFILTERED, "-o", BUILD / "graph.png"]
    report.compare("render 31,000 nodes; dot has 308", render, ["dot", "-Tplain", yardstick], 1.5)

    for nodes, layout_ms, step_ms in ((2000, 2 * FRAME_MS, 50), (31000, 250, 500)):
        drawn = json.loads(output(BUILD / "measure-graphs", "draw", program(nodes), "0"))
        stepped = json.loads(output(BUILD / "measure-graphs", "step", program(nodes, 2), "1"))
        scale, frame_ms = max(drawn["frame_ms"].items(), key=lambda item: item[1])
        report.check(f"layout of {nodes:,} nodes, ms", drawn["layout_ms"], layout_ms)
        report.check(f"frame of {nodes:,} nodes, ms", frame_ms, FRAME_MS, f"slowest at {scale}")
        report.check(f"compared step at {nodes:,} nodes, ms", stepped["step_ms"], step_ms)


def shape(name: str, nodes: int) -> Path:
    generator = Path(__file__).parent / "graphs" / "generate-shape.py"
    return generated(
        f"{name}-{nodes}.xml", lambda path: [sys.executable, generator, path, name, str(nodes)]
    )


def check_scaling(report: Report) -> None:
    """Loading, filters, difference, layout and painting, for ten times the nodes."""
    render: Command = [WEFT_CLI, "render", "--graph=1", "--compare=0", "--size=640x480"]
    for name in ("fan", "loops", "exits"):
        for view in ("nodes", "clusters", "blocks"):
            options: Command = ["--show", view, "-o", BUILD / "graph.png"]
            small, large = measure(*([*render, *options, shape(name, n)] for n in (10**4, 10**5)))
            detail = f"{large.seconds:.3f} s; memory {large.peak_bytes / small.peak_bytes:.1f}x"
            ratio = large.seconds / small.seconds
            report.check(f"ten times the {name} as {view}", ratio, 12, detail)


def check_stability(report: Report) -> None:
    drift = json.loads(output(BUILD / "measure-graphs", "drift", program(200, 8), program(2000, 8)))
    stable, fresh = drift["stable_50"], drift["fresh_50"]
    report.check("median movement, ratio", stable / fresh, 0.25, f"{stable} px; afresh {fresh} px")


def check_quality(report: Report) -> None:
    faults = ours = theirs = 0
    for nodes in (50, 100, 200, YARDSTICK_NODES, 500):
        path = program(nodes)
        counts = count_faults(read_layout(export(path, "layout", "--long-edges", "keep")))
        faults += counts.overlaps + counts.pierced
        ours += counts.crossings
        plain = output("dot", "-Tplain", given=export(path, "dot"))
        theirs += count_faults(read_plain(plain)).crossings

    report.check("overlaps, and edges through boxes", faults, 0)
    report.check("crossings, ratio to dot", ours / theirs, 1, f"{ours}; dot {theirs}")


def main() -> int:
    report = Report()
    check_speed(report)
    check_scaling(report)
    check_stability(report)
    check_quality(report)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
