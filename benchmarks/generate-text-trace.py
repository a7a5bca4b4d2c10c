"""Writes a made-up run as Chrome trace events, as a Pajé trace or as a vector-clock log.

Workers in a ring compute, pass a block to the next one and wait for the one before. The same
arguments give the same file.
"""

import argparse
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

KERNELS = ("assemble_matrix", "apply_stencil", "update_residual")
COLOURS = {"step": "0.8 0.8 0.85", "MPI_Send": "0.9 0.6 0.1", "MPI_Recv": "0.85 0.35 0.2"}
PAJE_EVENTS = (
    ("DefineContainerType", "Alias Type Name"),
    ("DefineStateType", "Alias Type Name"),
    ("DefineVariableType", "Alias Type Name Color"),
    ("DefineLinkType", "Alias Type StartContainerType EndContainerType Name"),
    ("DefineEntityValue", "Alias Type Name Color"),
    ("CreateContainer", "Time Alias Type Container Name"),
    ("PushState", "Time Type Container Value"),
    ("PopState", "Time Type Container"),
    ("SetVariable", "Time Type Container Value"),
    ("StartLink", "Time Type Container Value StartContainer Key Size"),
    ("EndLink", "Time Type Container Value EndContainer Key"),
)


@dataclass(frozen=True)
class Step:
    """One worker's turn. Times are in nanoseconds."""

    number: int
    worker: int
    spans: list[tuple[str, int, int]]  # one after another
    sent: int
    received: int
    message_out: int
    message_in: int


def simulate(workers: int, steps: int) -> Iterator[Step]:
    rng = random.Random(12)
    now = [1000] * workers
    for number in range(steps):
        work: list[list[tuple[str, int, int]]] = [[] for _ in range(workers)]
        for worker, spans in enumerate(work):
            slowness = 4 if (number % 16, worker) == (5, 1) else 1
            for name in (*KERNELS, "MPI_Send"):
                length = rng.randrange(20_000, 40_000) * slowness if name in KERNELS else 4000
                spans.append((name, now[worker], now[worker] + length))
                now[worker] += length
        sent = [time - 2000 for time in now]
        for worker, spans in enumerate(work):
            before = (worker - 1) % workers
            received = max(now[worker], sent[before] + 9000) + 1000
            spans.append(("MPI_Recv", now[worker], received + 500))
            now[worker] = received + 1500
            first = number * workers
            yield Step(number, worker, spans, sent[worker], received, first + worker, first + before)


def chrome_events(workers: int, events: int) -> Iterator[str]:
    def event(worker: int, phase: str, name: str, time: int, rest: str) -> str:
        place = f'"pid":{4100 + worker // 4},"tid":{4200 + worker}'
        return f'{{"ph":"{phase}","cat":"solver","name":"{name}",{place},"ts":{time / 1000:.3f},{rest}}}'

    for worker in range(workers):
        yield event(worker, "M", "process_name", 0, f'"args":{{"name":"solver {worker // 4}"}}')
        yield event(worker, "M", "thread_name", 0, f'"args":{{"name":"worker {worker}"}}')
    for step in simulate(workers, events // (8 * workers)):
        for name, begin, end in [*step.spans, ("step", step.spans[0][1], step.spans[-1][2])]:
            arguments = f',"args":{{"step":{step.number}}}' if name == "step" else ""
            yield event(step.worker, "X", name, begin, f'"dur":{(end - begin) / 1000:.3f}{arguments}')
        yield event(step.worker, "s", "block", step.sent, f'"id":{step.message_out}')
        yield event(step.worker, "f", "block", step.received, f'"id":{step.message_in},"bp":"e"')


def chrome(workers: int, events: int) -> Iterator[str]:
    yield '{"otherData":{"origin":"generated"},"traceEvents":['
    for index, event in enumerate(chrome_events(workers, events)):
        yield ("," if index else "") + event
    yield "]}"


def paje_header() -> Iterator[str]:
    yield "# A generated run of workers in a ring"
    for number, (kind, fields) in enumerate(PAJE_EVENTS):
        types = {"Time": "date", "Color": "color", "Size": "int"}
        types["Value"] = "double" if kind == "SetVariable" else "string"
        yield f"%EventDef Paje{kind} {number}"
        yield from (f"% {field} {types.get(field, 'string')}" for field in fields.split())
        yield "%EndEventDef"
    yield from ("0 N 0 Node", "0 W N Worker", "1 S W State", '2 R W Residual "0 0 1"', "3 L 0 W W Block")
    yield from (f'4 {name} S {name} "{colour}"' for name, colour in COLOURS.items())


def paje(workers: int, events: int) -> Iterator[str]:
    yield from paje_header()
    for worker in range(workers):
        if worker % 4 == 0:
            yield f'5 0 n{worker // 4} N 0 "node {worker // 4}"'
        yield f'5 0 w{worker} W n{worker // 4} "worker {worker}"'

    lines: list[tuple[int, int, str]] = []
    for step in simulate(workers, events // (15 * workers)):
        at = f"w{step.worker}"
        lines.append((step.spans[0][1], 6, f"S {at} step"))
        for name, begin, end in step.spans:
            lines += [(begin, 6, f"S {at} {name}"), (end, 7, f"S {at}")]
        lines += [
            (step.spans[-1][2], 7, f"S {at}"),
            (step.spans[-1][2], 8, f"R {at} {1 / (step.number + 1):.6f}"),
            (step.sent, 9, f"L 0 PTP {at} k{step.message_out} 65536"),
            (step.received, 10, f"L 0 PTP {at} k{step.message_in}"),
        ]
    lines.sort(key=lambda line: line[0])
    yield from (f"{kind} {time / 1e9:.9f} {rest}" for time, kind, rest in lines)


def shiviz(workers: int, events: int) -> Iterator[str]:
    """Here a block goes to any worker, and some time passes before it arrives."""
    rng = random.Random(12)
    clocks: list[dict[str, int]] = [{} for _ in range(workers)]
    in_flight: list[tuple[int, int, int, dict[str, int]]] = []
    for number in range(events):
        worker, text = rng.randrange(workers), f"Checkpoint {number} written"
        goes_to = None
        if len(in_flight) > rng.randrange(workers):
            worker, sender, block, carried = in_flight.pop(0)
            text = f"Received block {block} from worker{sender}"
            clocks[worker] |= {host: n for host, n in carried.items() if n > clocks[worker].get(host, 0)}
        elif rng.random() < 0.75:
            goes_to = (worker + rng.randrange(1, workers)) % workers
            text = f"Sending block {number} to worker{goes_to}"

        host = f"worker{worker}"
        clocks[worker][host] = clocks[worker].get(host, 0) + 1
        if goes_to is not None:
            in_flight.append((goes_to, worker, number, dict(clocks[worker])))
        yield f"{host} {json.dumps(clocks[worker])}\n{text}"


def main() -> None:
    forms = {"chrome": chrome, "paje": paje, "shiviz": shiviz}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=forms)
    parser.add_argument("output", type=Path)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--lanes", type=int, default=8)
    arguments = parser.parse_args()
    with arguments.output.open("w", encoding="utf-8") as output:
        output.writelines(line + "\n" for line in forms[arguments.form](arguments.lanes, arguments.events))


if __name__ == "__main__":
    main()
