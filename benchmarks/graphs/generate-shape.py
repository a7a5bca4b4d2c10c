"""Writes two phases of a graph of one extreme shape as C2's IGV XML: generate-shape.py OUT SHAPE N.

The shapes are a node with N uses ("fan"), loops within loops ("loops") and a chain of branches
that all leave to one merge ("exits"). The second phase lacks the last edge.
"""

import sys
from dataclasses import dataclass, field


@dataclass
class Graph:
    nodes: list[str] = field(default_factory=list)
    edges: list[str] = field(default_factory=list)

    def add(self, name: str, *inputs: int, category: str = "control") -> int:
        node = len(self.nodes)
        self.nodes.append(
            f"<node id='{node}'><properties><p name='name'>{name}</p>"
            f"<p name='category'>{category}</p><p name='dump_spec'/></properties></node>\n"
        )
        for slot, source in enumerate(inputs):
            self.join(source, node, slot)
        return node

    def join(self, source: int, target: int, slot: int) -> None:
        self.edges.append(f"<edge from='{source}' to='{target}' index='{slot}'/>\n")

    def branch(self, control: int, merge: int, slot: int) -> int:
        """One way leads to the merge; returns the other."""
        test = self.add("If", control)
        self.join(self.add("IfTrue", test), merge, slot)
        return self.add("IfFalse", test)


def make(shape: str, size: int) -> Graph:
    graph = Graph()
    control = graph.add("Start")
    if shape == "fan":
        value = graph.add("LoadI", control, category="data")
        for _ in range(size):
            graph.add("NegI", value, category="data")
    elif shape == "loops":
        headers = [graph.add("Loop") for _ in range(size // 4)]
        for header in headers:
            graph.join(control, header, 1)
            control = header
        for header in reversed(headers):
            control = graph.branch(control, header, 2)
    else:
        merge = graph.add("Region")
        for slot in range(size // 3):
            control = graph.branch(control, merge, slot + 1)
    return graph


def main() -> None:
    graph = make(sys.argv[2], int(sys.argv[3]))
    with open(sys.argv[1], "w", encoding="utf-8") as out:
        out.write("<graphDocument><group>\n")
        for edges in (graph.edges, graph.edges[:-1]):
            out.writelines(["<graph><nodes>\n", *graph.nodes, "</nodes><edges>\n", *edges])
            out.write("</edges></graph>\n")
        out.write("</group></graphDocument>\n")


if __name__ == "__main__":
    main()
