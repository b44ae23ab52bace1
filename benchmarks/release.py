"""An earlier commit of this repository, installed apart, to be measured against."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Final

from platformdirs import user_cache_path

RELEASE: Final = "e98ec42"
REPOSITORY: Final = Path(__file__).parents[1]


def environment_of(commit: str) -> dict[str, str]:
    """Under which this Python imports that commit's icetable. The libraries stay the same."""
    folder = user_cache_path("icetable") / "releases" / commit
    if not (folder / "icetable").exists():
        source = f"git+{REPOSITORY.as_uri()}@{commit}"
        install = ["install", "--quiet", "--no-deps", "--target", str(folder), source]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return {**os.environ, "PYTHONPATH": str(folder), "ICETABLE_CACHE": str(folder / "cache")}
