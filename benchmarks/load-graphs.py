"""Loading compilers' dumps: a long file, a folder of many, and eight clients of the listener."""

import gzip
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUILD, DATA, ROUNDS, WEFT_CLI, Report, generated_program, run

SAMPLES = Path(__file__).parent.parent / "data" / "samples"
CLIENTS = 8


def copies(name: str, contents: bytes, count: int) -> Path:
    """A folder of equal files."""
    folder = DATA / name
    folder.mkdir(parents=True, exist_ok=True)
    for path in (folder / f"{number:05}" for number in range(count)):
        if not path.exists():
            path.write_bytes(contents)
    return folder


def check_first_graph(report: Report, title: str, path: Path) -> None:
    command = [BUILD / "measure-first-graph", path]
    seconds = statistics.median(float(subprocess.check_output(command)) for _ in range(ROUNDS))
    report.check(f"{title}, seconds to first graph", seconds, 0.5)


def send(port: int, path: Path) -> None:
    with socket.create_connection(("127.0.0.1", port)) as client, path.open("rb") as file:
        client.sendfile(file)


def receive(form: str, folder: Path) -> float:
    """The seconds until the listener has written and parsed every file, all sent at once."""
    with (
        tempfile.TemporaryDirectory(dir=DATA) as capture,
        subprocess.Popen(
            [WEFT_CLI, "listen", "-o", capture, "--port=0", "--bgv-port=0"],
            stdout=subprocess.PIPE,
            text=True,
        ) as listener,
        ThreadPoolExecutor(CLIENTS) as clients,
    ):
        assert listener.stdout is not None
        try:
            addresses = dict(listener.stdout.readline().split(": ") for _ in range(2))
            port = int(addresses[form].split(":")[1])
            start = time.perf_counter()
            list(clients.map(lambda path: send(port, path), folder.iterdir()))
            if not all("graphs" in listener.stdout.readline() for _ in range(CLIENTS)):
                sys.exit("the listener has failed")
            return time.perf_counter() - start
        finally:
            listener.terminate()


def check_listener(report: Report, form: str, contents: bytes) -> None:
    folder = copies(f"clients-{form}", contents, CLIENTS)
    rounds = [
        (receive(form, folder), run([WEFT_CLI, "info", folder]).seconds) for _ in range(ROUNDS)
    ]
    live, stored = (statistics.median(times) for times in zip(*rounds))
    detail = f"{live:.3f} s; from files {stored:.3f} s"
    report.check(f"listen to {CLIENTS} clients, {form}, time ratio", live / stored, 2, detail)


def main() -> int:
    report = Report()
    long_file = generated_program(8000, 100)
    cost = report.compare(
        "load long XML",
        [WEFT_CLI, "info", long_file],
        ["xmllint", "--stream", "--noout", long_file],
        1.25,
    )
    size = long_file.stat().st_size
    report.check("load long XML, memory a byte", cost.peak_bytes / size, 150 / 278, f"{size} bytes")

    binary = gzip.decompress((SAMPLES / "graal-fib.bgv.gz").read_bytes())
    small = (SAMPLES / "graal2011-pick.igv.xml").read_bytes()
    check_first_graph(report, "long XML", long_file)
    check_first_graph(report, "10,000 files", copies("many-dumps", small, 10_000))

    check_listener(report, "igv-xml", generated_program(2000, 20).read_bytes())
    check_listener(report, "bgv", binary * 60)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
