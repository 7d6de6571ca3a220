"""Programs that run beside Winnow. The scripts here are run by the peers' own Pythons."""

import os
from pathlib import Path

from benchmarks import Missing

SCRIPTS = Path(__file__).parent
FOLDER = Path(os.environ.get("WINNOW_PEERS") or Path.home() / ".cache/winnow-peers")


def python(peer: str) -> Path:
    if not (path := FOLDER / peer / "bin/python").exists():
        raise Missing(f"{peer} is not installed. Run: benchmarks/peers/install {peer}")
    return path
