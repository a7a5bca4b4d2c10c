"""Writes a synthetic recording in the layout and the ASCII encoding that the Ř JIT uses.

A toy tiered VM runs a made-up program, so calls, feedback, compilations and deopts agree with each
other. The PIR and the LLVM IR have the right syntax, but come from templates.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path

NULL = "254\n"
INTEGER, DOUBLE = 13, 14
TYPECHECK, STUB_MATERIALIZED = 1, 5
UNKNOWN_SLOT = -256
ABANDON_DEOPTS = 12

# Symbols are spelled once and then referred to. The first function of the file spells these two.
NAMES, CLASS = "511\n", "767\n"
ESCAPES = {
    byte: f"\\{byte:03o}" if byte <= 32 or byte > 126 else "\\" + chr(byte)
    for byte in (*range(33), *range(127, 256), *b"\\?'\"")
} | {ord("\n"): "\\n"}


def string(text: str) -> str:
    raw = text.encode()
    return f"262153\n{len(raw)}\n{raw.decode('latin-1').translate(ESCAPES)}\n"


def strings(*texts: object) -> str:
    return f"16\n{len(texts)}\n" + "".join(string(str(text)) for text in texts)


def logical(value: bool) -> str:
    return f"10\n1\n{value:d}\n"


def integer(value: int) -> str:
    return f"13\n1\n{value}\n"


def record(kind: str, **fields: str) -> str:
    names = f"1026\n{NAMES}{strings(*fields)}" if fields else ""
    values = "".join(fields.values())
    return f"787\n{len(fields)}\n{values}{names}1026\n{CLASS}{strings(kind)}{NULL}"


def type_slot(types: list[int]) -> str:
    raw = bytes([len(types), *types]).ljust(24, b"\0").hex("\n")
    return f"792\n24\n{raw}\n1026\n{CLASS}{strings('ctx_values')}{NULL}"


@dataclass
class Function:
    index: int
    name: str
    environment: str
    habit: str  # "steady", "shifting" to integers half way, "escaping" or "huge"
    slots: list[list[int]] = field(default_factory=lambda: [[], [], [], []])
    is_compiled: bool = False
    warmth: int = 0
    deopts: int = 0

    @property
    def address(self) -> int:
        return 0x55D000000000 + 0x38 * self.index

    def event(self, kind: str, **fields: str) -> str:
        return record(f"event_{kind}", funIdx=strings(self.index), **fields)


def instruction(kind: str, ref: str, opcode: str, effects: str = "", operands: str = "") -> str:
    return f"  {kind:15} {f'{ref:5} = ' if ref else '':8}{opcode:18} {effects:6}{operands}\n"


def pir(function: Function) -> str:
    """A check of the argument's type, a call, and a check that the environment did not escape."""
    kind = "(int|real)$-" if INTEGER in function.slots[0] else "real$-"
    code = hex(function.address + 0x1000)

    def guard(test: str, block: int, reason: str, origin: int) -> str:
        jumps = f"{test} -> BB{block} (if true) | BB{block + 1} (if false)"
        state = f"%{block + 1}.0"
        return (
            instruction("void", "", "Branch", "", jumps)
            + f"BB{block + 1}   <- [{origin}]\n"
            + instruction("fs", state, "FrameState", "R", f"{code}+{9 * block}: [%0.2], env=e0.1")
            + instruction("void", "", "Deopt", "!v", f"{state}, {reason}, %0.2   !")
            + f"BB{block}   <- [{origin}]\n"
        )

    return "".join([
        "BB0\n",
        instruction("val?^", "%0.0", "LdArg", "", "0"),
        instruction("env", "e0.1", "(MkEnv)", "l", "x=%0.0, parent=R_GlobalEnv, context 1"),
        instruction("val?", "%0.2", "Force!<lazy>", "!vL", f"%0.0, e0.1   <{kind}>"),
        instruction("lgl$#-", "%0.3", "IsType", "", f"%0.2 isA {kind}"),
        guard("%0.3", 1, f"Typecheck@{code}[Type#0]", 0),
        instruction(kind, "%1.0", "CastType", "d", "dn %0.2"),
        instruction("(cls|spec|blt)", "%1.1", "LdFun", "!v", "helper, e0.1"),
        instruction("val?", "%1.2", "Call", "!v", "%1.1(%1.0) e0.1   <real$->"),
        instruction("lgl$#-", "%1.3", "IsEnvStub", "R", "e0.1"),
        guard("%1.3", 3, f"EnvStubMaterialized@{code}[Call#unknown]", 1),
        instruction("val?", "%3.0", "Add", "!v", "%1.0, %1.2, e0.1   <real$->"),
        instruction("void", "", "Visible", "v"),
        instruction("void", "", "Return", "l", "%3.0"),
    ])  # fmt: skip


class Machine:
    CONTEXT = 0x104107  # the first argument is evaluated and plain

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.random = random.Random(1)
        self.functions = [
            Function(0, "norm2", ".GlobalEnv", "shifting"),
            Function(1, "log_caller", ".GlobalEnv", "escaping"),
            Function(2, "mean.default", "base", "steady"),
            Function(3, "merge.data.frame", "base", "huge"),
        ]
        for index in range(4, 8 + min(options.events // 200, 3000)):
            habit = self.random.choice(["steady", "steady", "shifting"])
            environment = self.random.choice([".GlobalEnv", "stats", "utils"])
            self.functions.append(Function(index, f"step_{index}", environment, habit))

    def llvm(self, function: Function) -> str:
        pick = self.random.randrange
        body = "".join(
            f"  %{line} = getelementptr %R_SEXPREC, %R_SEXPREC* %{pick(line)}, i32 {pick(9)}\n"
            for line in range(1, self.options.llvm_lines)
        )
        return f"define %R_SEXPREC* @rsh_{function.address:x}(%R_SEXPREC* %0) {{\n{body}}}\n"

    def compile(self, function: Function) -> Iterator[str]:
        yield function.event(
            "compile_start",
            name=strings(function.name),
            compile_reason_heuristic=record(
                "PirWarmupReason", invocationCount=strings(function.warmth)
            ),
            compile_reason_condition=record("NotOptimized"),
            compile_reason_osr=NULL,
        )
        function.is_compiled = function.habit != "huge"
        if function.is_compiled:
            slots = "".join(map(type_slot, function.slots))
            yield function.event(
                "compile",
                version=strings(self.CONTEXT),
                speculative_contexts=f"19\n{len(function.slots)}\n{slots}",
                bitcode=strings(self.llvm(function)),
                pir_code=strings(pir(function)),
                deopt_count=strings(2),
            )
        else:
            function.deopts = ABANDON_DEOPTS
        time = strings(self.random.randint(5, 90))
        outcome = logical(function.is_compiled)
        yield function.event("compile_end", time_length=time, succesful=outcome)

    def observe(self, function: Function, slot: int, kind: int, deopt: bool) -> Iterator[str]:
        if kind not in function.slots[slot]:
            function.slots[slot].append(kind)
            if self.options.all_events:
                yield function.event(
                    "sc",
                    is_promise=logical(False),
                    index=strings(slot),
                    sc=type_slot(function.slots[slot]),
                    changed=logical(True),
                    deopt=logical(deopt),
                )

    def deopt(self, function: Function, reason: int, index: int) -> str:
        function.is_compiled, function.warmth = False, 0
        function.deopts += 1
        return function.event(
            "deopt",
            version=strings(self.CONTEXT),
            reason=integer(reason),
            origin_function=strings(function.index),
            index=integer(index),
            trigger=NULL,
            trigger_index=strings(-1),
        )

    def call(self, function: Function, is_late: bool) -> Iterator[str]:
        kind = INTEGER if is_late and function.habit == "shifting" else DOUBLE
        if self.options.all_events:
            yield function.event(
                "invocation",
                context=strings(self.CONTEXT if function.is_compiled else 0),
                source=integer(1),
                callContext=strings(self.CONTEXT),
                isNative=logical(function.is_compiled),
                address=strings(function.address),
                missing_asmpt_present=logical(False),
                missing_asmpt_recovered=logical(False),
            )
        if not function.is_compiled:
            function.warmth += 1
            for slot in range(len(function.slots)):
                yield from self.observe(function, slot, kind if slot == 0 else DOUBLE, False)
            if function.warmth > 5 and function.deopts < ABANDON_DEOPTS:
                yield from self.compile(function)
        elif kind not in function.slots[0]:
            yield self.deopt(function, TYPECHECK, 2)
            yield from self.observe(function, 0, kind, True)
        elif function.habit == "escaping":
            yield self.deopt(function, STUB_MATERIALIZED, UNKNOWN_SLOT)
        elif not self.options.all_events:
            function.is_compiled = False  # without calls, only recompiling can fill the file

    def run(self, is_late: bool) -> Iterator[str]:
        yield record("event_custom", name=strings("integers arrive" if is_late else "warm-up"))
        weights = list(accumulate((rank + 1) ** -0.6 for rank in range(len(self.functions))))
        while True:
            for function in self.random.choices(self.functions, cum_weights=weights, k=100):
                yield from self.call(function, is_late)

    def phase(self, is_late: bool, count: int) -> Iterator[str]:
        """Exactly this many events. Markers fill up what would be a part of a compilation."""
        held: list[str] = []
        for event in islice(self.run(is_late), count):
            held.append(event)
            if "event_compile_start" not in held[0] or "event_compile_end" in event:
                yield from held
                held = []
        yield from (record("event_custom", name=strings("pause")) for _ in held)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--llvm-lines", type=int, default=30, help="in each compiled version")
    parser.add_argument(
        "--default-filter",
        dest="all_events",
        action="store_false",
        help="only compilations and deopts, as without RIR_RECORD_FILTER",
    )
    options = parser.parse_args()
    machine = Machine(options)

    functions = "".join(
        record(
            "",
            primIdx=strings(-1),
            name=strings(function.name),
            env=strings(function.environment),
            closure=NULL,
            address=strings(function.address),
        )
        for function in machine.functions
    )
    for reference, symbol in ((NAMES, "names"), (CLASS, "class")):
        functions = functions.replace(f"1026\n{reference}", f"1026\n1\n{string(symbol)}", 1)

    with options.output.open("w", encoding="ascii", newline="\n") as output:
        output.write("RDA3\nA\n3\n262401\n197888\n5\nUTF-8\n531\n2\n")
        output.write(f"19\n{len(machine.functions)}\n{functions}19\n{options.events}\n")
        output.writelines(machine.phase(False, options.events // 2))
        output.writelines(machine.phase(True, options.events - options.events // 2))
        output.write(f"1026\n{NAMES}{strings('functions', 'events')}{NULL}")


if __name__ == "__main__":
    main()
