#!/usr/bin/python3
"""Usage: wait-for-text.py NAME [DESCRIPTION]

Waits until a screen reader finds a widget whose name and description match the two patterns.
"""

import re
import sys
import time
from collections.abc import Iterator

import pyatspi
from gi.repository import GLib

PATIENCE_SECONDS = 60


def walk(node: pyatspi.Accessible) -> Iterator[tuple[str, str]]:
    try:
        yield node.name or "", node.description or ""
        for child in filter(None, node):
            yield from walk(child)
    except GLib.Error:
        pass  # It has gone in the meantime.


def main(name: str, description: str = "") -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        for texts in walk(pyatspi.Registry.getDesktop(0)):
            if re.search(name, texts[0]) and re.search(description, texts[1]):
                print("A screen reader finds:", " ".join(" ".join(texts).split()))
                return
        time.sleep(0.3)
    sys.exit(f"Nothing is called “{name}” and described as “{description}”")


if __name__ == "__main__":
    main(*sys.argv[1:])
