"""Reads a drawing of a graph, ours or Graphviz's, and counts its faults from the geometry alone."""

import json
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

POINTS_PER_INCH = 72
PIECES_PER_CURVE = 4


@dataclass(frozen=True)
class Stroke:
    """A straight piece of an edge, or a diagonal of the box that is both its source and target."""

    source: str
    target: str
    start: complex
    end: complex

    @property
    def top(self) -> float:
        return min(self.start.imag, self.end.imag)

    @property
    def bottom(self) -> float:
        return max(self.start.imag, self.end.imag)


@dataclass(frozen=True)
class Box(Stroke):
    pass


@dataclass(frozen=True)
class Faults:
    overlaps: int
    pierced: int
    crossings: int


def make_box(name: str, corner: complex, size: complex) -> Box:
    """A pixel smaller all round, so that touching is no fault."""
    return Box(name, name, corner + 1 + 1j, corner + size - 1 - 1j)


def make_strokes(source: str, target: str, points: Sequence[complex]) -> list[Stroke]:
    return [Stroke(source, target, a, b) for a, b in zip(points, points[1:])]


def read_layout(text: str) -> list[Stroke]:
    """From `weft-cli export --format layout`."""
    layout = json.loads(text)
    strokes: list[Stroke] = [
        make_box(node["id"], complex(node["x"], node["y"]), complex(node["width"], node["height"]))
        for node in layout["nodes"]
    ]
    for edge in layout["edges"]:
        strokes += make_strokes(edge["from"], edge["to"], [complex(*xy) for xy in edge["points"]])
    return strokes


def evaluate_curve(controls: Sequence[complex], t: float) -> complex:
    while len(controls) > 1:
        controls = [a + (b - a) * t for a, b in zip(controls, controls[1:])]
    return controls[0]


def read_plain(text: str) -> list[Stroke]:
    """From `dot -Tplain`."""

    def to_points(words: Sequence[str]) -> list[complex]:
        pairs = zip(words[::2], words[1::2])
        return [complex(float(x), float(y)) * POINTS_PER_INCH for x, y in pairs]

    strokes: list[Stroke] = []
    for line in text.replace("\\\n", "").splitlines():
        kind, *words = shlex.split(line)
        if kind == "node":
            centre, size = to_points(words[1:5])
            strokes.append(make_box(words[0], centre - size / 2, size))
        elif kind == "edge":
            controls = to_points(words[3 : 3 + 2 * int(words[2])])
            points = controls[:1] + [
                evaluate_curve(controls[first : first + 4], piece / PIECES_PER_CURVE)
                for first in range(0, len(controls) - 1, 3)
                for piece in range(1, PIECES_PER_CURVE + 1)
            ]
            strokes += make_strokes(words[0], words[1], points)
    return strokes


def find_meeting(a: complex, b: complex, c: complex, d: complex) -> complex | None:
    """Where the line from a to b meets the one from c to d."""

    def side(start: complex, end: complex, point: complex) -> float:
        return ((end - start).conjugate() * (point - start)).imag

    from_a, from_b = side(c, d, a), side(c, d, b)
    if from_a == from_b or from_a * from_b > 0 or side(a, b, c) * side(a, b, d) > 0:
        return None
    return a + (b - a) * from_a / (from_a - from_b)


def sweep(strokes: Sequence[Stroke]) -> Iterator[tuple[Stroke, Stroke]]:
    """The pairs that share some height."""
    active: list[Stroke] = []
    for stroke in sorted(strokes, key=lambda stroke: stroke.top):
        active = [other for other in active if other.bottom >= stroke.top]
        yield from ((stroke, other) for other in active)
        active.append(stroke)


def pierces(stroke: Stroke, box: Stroke) -> bool:
    if box.source in (stroke.source, stroke.target):
        return False
    mirrored = complex(box.start.real, box.end.imag), complex(box.end.real, box.start.imag)
    diagonals = ((box.start, box.end), mirrored)
    return any(find_meeting(stroke.start, stroke.end, *line) is not None for line in diagonals)


def count_faults(strokes: Sequence[Stroke]) -> Faults:
    """Edges with an end in common do not cross, and a shared trunk crosses once."""
    overlaps = 0
    pierced = set()
    crossings = set()
    for a, b in sweep(strokes):
        if isinstance(a, Box) and isinstance(b, Box):
            overlaps += a.start.real < b.end.real and b.start.real < a.end.real
        elif isinstance(a, Box) or isinstance(b, Box):
            box, stroke = (a, b) if isinstance(a, Box) else (b, a)
            if pierces(stroke, box):
                pierced.add((stroke.source, stroke.target, box.source))
        elif a.source != b.source and a.target != b.target:
            point = find_meeting(a.start, a.end, b.start, b.end)
            if point is not None:
                crossings.add((round(point.real), round(point.imag)))
    return Faults(overlaps, len(pierced), len(crossings))
