"""Usage: generate-extreme.py SHAPE FORM PATH SIZE

Inputs that grow in one direction only, to show up whatever is not linear.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

# What happens, in which lane, and the name of a call or the lane at the other end. An event's
# position is its time, and a receive directly follows its send.
Event = tuple[str, int, int]
Events = Iterator[Event]
Lines = Iterator[str]


def calls(size: int, lane: Callable[[int], int], name: Callable[[int], int]) -> Events:
    for i in range(size):
        yield "enter", lane(i), name(i)
        yield "leave", lane(i), name(i)


def recursion(size: int) -> Events:
    yield from (("enter", 0, 0) for _ in range(size))
    yield from (("leave", 0, 0) for _ in range(size))


def all_to_all(size: int) -> Events:
    lanes = range(math.isqrt(size))
    for sender in lanes:
        for receiver in lanes:
            if sender != receiver:
                yield from [("enter", sender, 0), ("send", sender, receiver)]
                yield from [("enter", receiver, 1), ("receive", receiver, sender)]
                yield from [("leave", receiver, 1), ("leave", sender, 0)]


SHAPES: dict[str, Callable[[int], Events]] = {
    "recursion": recursion,
    "names": lambda size: calls(size, lambda i: 0, lambda i: i),
    "one-lane": lambda size: calls(size, lambda i: 0, lambda i: i % 8),
    "tiny-lanes": lambda size: calls(size // 10, lambda i: i, lambda i: 0),
    "all-to-all": all_to_all,
}


def chrome(events: Events) -> Lines:
    phases = {"enter": "B", "leave": "E", "send": "s", "receive": "f"}
    yield "["
    for time, (kind, lane, other) in enumerate(events):
        flow = time if kind == "send" else time - 2
        rest = f'"name":"f{other}"' if kind in ("enter", "leave") else f'"id":{flow},"bp":"e"'
        yield f'{{"ph":"{phases[kind]}","pid":{lane},"tid":0,"ts":{time},{rest}}},'


def paje(events: Events) -> Lines:
    place = "Time Type Container"
    for number, (name, fields) in enumerate(
        [
            ("CreateContainer", f"{place} Name"),
            ("PushState", f"{place} Value"),
            ("PopState", place),
            ("StartLink", f"{place} StartContainer Key"),
            ("EndLink", f"{place} EndContainer Key"),
        ]
    ):
        yield f"%EventDef Paje{name} {number}"
        yield from (f"% {field} string" for field in fields.split())
        yield "%EndEventDef"
    lanes: set[int] = set()
    for time, (kind, lane, other) in enumerate(events, 1):
        if lane not in lanes:
            lanes.add(lane)
            yield f"0 {time} P 0 p{lane}"
        yield {
            "enter": f"1 {time} S p{lane} f{other}",
            "leave": f"2 {time} S p{lane}",
            "send": f"3 {time} L 0 p{lane} {time}",
            "receive": f"4 {time} L 0 p{lane} {time - 2}",
        }[kind]


def caliper(events: Events) -> Lines:
    """Attributes with values of their own, as the event service writes them."""
    attributes = [("time.offset.ns", 2, 65), ("mpi.rank", 1, 77), ("event.begin#region", 3, 85)]
    attributes += [("event.end#region", 3, 85), ("mpi.msg.dst", 1, 65), ("mpi.msg.src", 1, 65)]
    for i, (name, kind, flags) in enumerate(attributes):
        yield f"__rec=node,id={20 + i},attr=10,data={flags},parent={kind}"
        yield f"__rec=node,id={30 + i},attr=8,data={name},parent={20 + i}"
    ids = {"enter": 32, "leave": 33, "send": 34, "receive": 35}
    for time, (kind, lane, other) in enumerate(events):
        value = f"f{other}" if kind in ("enter", "leave") else other
        yield f"__rec=ctx,attr=30=31={ids[kind]},data={time}={lane}={value}"


def r_events(events: Events) -> Lines:
    kinds = {"enter": "closure_call_entry", "leave": "closure_call_exit"}
    yield "#r-events\t1\ntime\tpid\tevent\tname"
    for time, (kind, lane, name) in enumerate(events):
        yield f"{time}\t{lane}\t{kinds[kind]}\tf{name}"


def rprof(events: Events) -> Lines:
    """A sample wherever the stack is at its deepest."""
    yield "sample.interval=1000"
    stack: list[str] = []
    last = ""
    for kind, _, name in events:
        if kind == "enter":
            stack.append(f'"f{name}" ')
            last = kind
            continue
        if last == "enter":
            yield "".join(reversed(stack))
        stack.pop()
        last = kind


def rir_csv(events: Events) -> Lines:
    yield (
        "idx,type,fun,env,address,ctx,speculative_ctx,speculative,call_ctx,reason,bitcode_len,"
        "pir_len,deopt_count,changed,is_promise,is_native,missing_asmpt"
    )
    for number, (kind, _, name) in enumerate(events, 1):
        if kind == "enter":
            yield f"{number},Deopt,f{name},base,0x{name + 1:x},CorrOrd,,Type#1,,Typecheck,,,,,,,"


def shiviz(events: Events) -> Lines:
    """Clocks grow with the lanes that have been heard of, so the file is not linear in the events."""
    clocks: dict[int, dict[int, int]] = defaultdict(dict)
    for kind, lane, other in events:
        clock = clocks[lane]
        if kind == "receive":
            clock.update({k: v for k, v in clocks[other].items() if v > clock.get(k, 0)})
        if kind != "leave":
            clock[lane] = clock.get(lane, 0) + 1
            entries = ",".join(f'"p{k}":{v}' for k, v in clock.items())
            yield f"p{lane} {{{entries}}}\n{kind} {other}"


def otf(events: Events, anchor: Path) -> None:
    """With all processes in one stream."""
    lanes: set[int] = set()
    names: set[int] = set()
    records = {"enter": "E{:x}", "leave": "L{:x}", "send": "S{:x}L8", "receive": "R{:x}L8"}
    with anchor.with_suffix(".1.events").open("w") as stream:
        for time, (kind, lane, other) in enumerate(events):
            lanes.add(lane + 1)
            names.add(other + 1)
            stream.write(f"{time:x}\n*{lane + 1:x}\n{records[kind].format(other + 1)}\n")
    definitions = [f'DP{lane:x}NM"p{lane}"\n' for lane in sorted(lanes)]
    definitions += [f'DF{name:x}G0NM"f{name}"\n' for name in sorted(names)]
    anchor.with_suffix(".0.def").write_text("".join(definitions))
    anchor.write_text("1:" + ",".join(f"{lane:x}" for lane in sorted(lanes)) + "\n")


# For each node of a graph, the one that it uses.
GRAPH_SHAPES: dict[str, Callable[[int], int]] = {"chain": lambda i: i - 1, "hub": lambda i: 0}


def igv_xml(size: int, used: Callable[[int], int]) -> Lines:
    yield "<graphDocument><group><graph name='g'><nodes>"
    for i in range(size):
        yield f"<node id='{i}'><properties><p name='name'>n{i}</p></properties></node>"
    yield "</nodes><edges>"
    yield from (f"<edge from='{used(i)}' to='{i}' index='0'/>" for i in range(1, size))
    yield "</edges></graph></group></graphDocument>"


def pir(size: int, used: Callable[[int], int]) -> Lines:
    yield "├────── PIR Version After Optimizations\nf[0x1000]\nBB0"
    yield "  val?            %0.0  = LdArg                    0"
    for i in range(1, size):
        yield f"  val?            %0.{i}  = Force                    %0.{used(i)}"
    yield "  void                    Return             l     %0.0"


FORMS = {
    "caliper": caliper,
    "chrome": chrome,
    "paje": paje,
    "r-events": r_events,
    "rir-csv": rir_csv,
    "rprof": rprof,
    "shiviz": shiviz,
}
GRAPH_FORMS = {"igv-xml": igv_xml, "pir": pir}


def main(shape: str, form: str, path: Path, size: int) -> None:
    if form == "otf":
        path.mkdir()
        otf(SHAPES[shape](size), path / "trace.otf")
        return
    if form in GRAPH_FORMS:
        lines = GRAPH_FORMS[form](size, GRAPH_SHAPES[shape])
    else:
        lines = FORMS[form](SHAPES[shape](size))
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]), int(sys.argv[4]))
