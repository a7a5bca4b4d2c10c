#!/usr/bin/python3
"""Usage: derive-manifest.py MANIFEST ARCHIVES

Prints MANIFEST for the stand-in runtime. Only the runtime and the origin of the sources change:
each archive becomes Debian's source of the same name, from the folder ARCHIVES.
"""

import json
import sys
from pathlib import Path

import yaml


def main(path: Path, archives: Path) -> None:
    manifest = yaml.safe_load(path.read_text())
    manifest.update(
        {"runtime": "local.debian.Platform", "runtime-version": "12", "sdk": "local.debian.Sdk"}
    )
    for module in manifest["modules"]:
        for source in module["sources"]:
            if source["type"] == "archive":
                del source["url"], source["sha256"]
                (archive,) = archives.glob(f"{module['name']}_*.orig.tar.*z")
                source["path"] = str(archive)
            else:
                source["path"] = str((path.parent / source["path"]).resolve())
    json.dump(manifest, sys.stdout, indent=2)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
