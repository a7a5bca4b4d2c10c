"""Prints "N passed, N failed" for a meson test log, counting each case of a test program."""

import json
import re
import sys
from pathlib import Path


def main(log: Path) -> None:
    passed = failed = skipped = 0
    for line in log.read_text().splitlines():
        program = json.loads(line)
        cases = re.findall(r"^ok \d+ .*", program.get("stdout", ""), re.MULTILINE)
        if program["result"] == "SKIP" and not cases:
            skipped += 1
        elif program["result"] == "OK" and not cases:
            passed += 1
        failed += program["result"] not in ("OK", "SKIP")
        skipped += sum("# SKIP" in case for case in cases)
        passed += sum("# SKIP" not in case for case in cases)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
