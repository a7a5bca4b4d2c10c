#!/usr/bin/env python3
"""Usage: fill-in-help.py TEMPLATE PROGRAM VERSION

Prints a manual page whose commands and options come from PROGRAM's --help, so the two agree.
"""

import os
import re
import subprocess
import sys
from pathlib import Path


def read_help(*command: str) -> str:
    environment = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    return subprocess.check_output([*command, "--help"], env=environment, encoding="utf-8")


def escape(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def list_options(text: str) -> list[str]:
    options = re.findall(r"^  (-.*?)  +(.*)$", text, re.MULTILINE)
    return [
        f".TP\n\\fB{escape(name)}\\fR\n{escape(meaning)}"
        for name, meaning in options
        if "--help" not in name
    ]


def list_commands(program: str, text: str) -> list[str]:
    lines = []
    for name, summary in re.findall(r"^  ([a-z-]+)  +(.*)$", text, re.MULTILINE):
        own = read_help(program, name)
        synopsis = own.splitlines()[1].partition("] ")[2]
        lines += [f".SS {escape(synopsis)}", escape(summary + "."), *list_options(own)]
    return lines


def main(template: str, program: str, version: str) -> None:
    text = read_help(program)
    body = "\n".join(list_options(text) or list_commands(program, text))
    page = Path(template).read_text(encoding="utf-8")
    sys.stdout.buffer.write(page.replace("@VERSION@", version).replace("@HELP@", body).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
