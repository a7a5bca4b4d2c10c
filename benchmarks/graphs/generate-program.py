"""Writes a made-up compilation as Graal's IGV XML: generate-program.py OUT NODES PHASES.

The program has branches, loops with phis, calls, frame states and shared constants. Each phase
after the first replaces about one operation in fifty. The same arguments give the same file.
"""

import random
import sys
from dataclasses import dataclass, field
from typing import TextIO

VARIABLES = 5
MAX_DEPTH = 5


@dataclass
class Node:
    kind: str
    inputs: list[tuple[str, int]]
    successors: list[int] = field(default_factory=list)


class Program:
    def __init__(self, size: int) -> None:
        self.random = random.Random(size)
        self.size = size
        self.nodes: dict[int, Node] = {}
        self.count = 0
        self.control = self.add("Start")
        self.variables = [self.add("Parameter") for _ in range(VARIABLES)]
        self.constants = [self.add("Constant") for _ in range(3 + size // 100)]
        while self.count < size:
            self.statement(0)
        self.append("Return", ("result", self.variables[0]))

    def add(self, kind: str, *inputs: tuple[str, int]) -> int:
        self.count += 1
        self.nodes[self.count] = Node(kind, list(inputs))
        return self.count

    def append(self, kind: str, *inputs: tuple[str, int]) -> int:
        node = self.add(kind, *inputs)
        self.nodes[self.control].successors.append(node)
        self.control = node
        return node

    def operands(self) -> list[tuple[str, int]]:
        second = self.random.choice([self.variables, self.constants])
        return [("x", self.random.choice(self.variables)), ("y", self.random.choice(second))]

    def state(self) -> tuple[str, int]:
        live = self.random.sample(self.variables, 3)
        return "stateAfter", self.add("FrameState", *(("values", value) for value in live))

    def block(self, depth: int) -> None:
        for _ in range(self.random.randint(1, 3)):
            if self.count < self.size:
                self.statement(depth + 1)

    def statement(self, depth: int) -> None:
        choice = self.random.random()
        target = self.random.randrange(VARIABLES)
        if choice < 0.25 and depth < MAX_DEPTH:
            self.branch(depth)
        elif choice < 0.32 and depth < MAX_DEPTH:
            self.loop(depth, target)
        elif choice < 0.45:
            self.variables[target] = self.append("Invoke", *self.operands(), self.state())
        elif choice < 0.7:
            self.variables[target] = self.append("Read", *self.operands())
        else:
            self.variables[target] = self.add("Add", *self.operands())
            self.append("Write", ("value", self.variables[target]))

    def split(self) -> int:
        return self.append("If", ("condition", self.add("IntegerLessThan", *self.operands())))

    def branch(self, depth: int) -> None:
        split, before = self.split(), self.variables
        arms = []
        for _ in range(2):
            self.control, self.variables = split, before.copy()
            self.append("Begin")
            self.block(depth)
            arms.append((self.append("End"), self.variables))

        self.control = merge = self.add("Merge", *(("ends", end) for end, _ in arms))
        self.variables = [
            a if a == b else self.add("ValuePhi", ("merge", merge), ("values", a), ("values", b))
            for a, b in zip(arms[0][1], arms[1][1])
        ]

    def loop(self, depth: int, counter: int) -> None:
        self.control = header = self.add("LoopBegin", ("ends", self.append("End")))
        phi = self.add("ValuePhi", ("merge", header), ("values", self.variables[counter]))
        self.variables[counter] = phi
        split, after = self.split(), self.variables.copy()
        self.append("Begin")
        self.block(depth)
        step = self.add("Add", ("x", phi), ("y", self.constants[0]))
        self.nodes[phi].inputs.append(("values", step))
        self.append("LoopEnd", ("loopBegin", header))
        self.control, self.variables = split, after
        self.append("LoopExit", ("loopBegin", header))

    def optimize(self) -> None:
        """Turns some additions into a shift and a subtraction."""
        additions = [number for number, node in self.nodes.items() if node.kind == "Add"]
        replaced = {}
        for number in self.random.sample(additions, min(len(additions), 1 + self.size // 50)):
            x, y = self.nodes.pop(number).inputs
            replaced[number] = self.add("Sub", ("x", self.add("LeftShift", x, y)), x)
        for node in self.nodes.values():
            node.inputs = [(label, replaced.get(source, source)) for label, source in node.inputs]

    def write(self, out: TextIO, name: str) -> None:
        out.write(f"<graph name='{name}'><nodes>\n")
        for number, node in self.nodes.items():
            suffix = "" if node.kind == "FrameState" else "Node"
            out.write(
                f"<node id='{number}'><properties><p name='idx'>{number}</p>"
                f"<p name='name'>{node.kind}</p><p name='class'>{node.kind}{suffix}</p>"
                "</properties></node>\n"
            )

        out.write("</nodes><edges>\n")
        edge = "<edge from='{}' fromIndex='{}' to='{}' toIndex='{}' label='{}'/>\n"
        for number, node in self.nodes.items():
            names = ("next",) if len(node.successors) < 2 else ("trueSuccessor", "falseSuccessor")
            for slot, successor in enumerate(node.successors):
                out.write(edge.format(number, slot, successor, 0, names[slot]))
            for slot, (label, source) in enumerate(node.inputs, 1):
                port = len(self.nodes[source].successors)
                out.write(edge.format(source, port, number, slot, label))
        out.write("</edges></graph>\n")


def main() -> None:
    program = Program(int(sys.argv[2]))
    with open(sys.argv[1], "w", encoding="utf-8") as out:
        out.write("<graphDocument><group><properties><p name='name'>generated</p></properties>\n")
        for phase in range(int(sys.argv[3])):
            program.write(out, f"Phase {phase}")
            program.optimize()
        out.write("</group></graphDocument>\n")


if __name__ == "__main__":
    main()
