"""Which code a job runs on. Games from two versions must never meet in one result."""

import sys
from hashlib import sha256
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import TypeAlias

from icetable.bots import levels
from icetable.bots.agents import names_an_agent
from icetable.compiled.cache import file_of, sources
from icetable.core.text.words import listed
from icetable.lab.job import Job

Version: TypeAlias = dict[str, str]  # a digest for each part, under the words that name it

PACKAGE = Path(__file__).parents[1]
PLAYING = ("job.py", "playing.py", "rows.py")  # the rest of the lab cannot change a game
SOURCE_SUFFIXES = (".py", ".toml")
DIGITS = 16


def version_of(job: Job) -> Version:
    rules = files_in(PACKAGE / "core") | files_of(job.source.partition(":")[0])
    bots = files_in(PACKAGE / "bots")
    for entry in entry_points(group=levels.ENTRY_POINT_GROUP, name=job.game.name):
        bots |= files_of(entry.module)
    version = {
        "the rules": digest(rules),
        "the bots": digest(bots),
        "the lab": digest({PACKAGE / "lab" / name for name in PLAYING}),
    }
    for agent in filter(names_an_agent, job.bots):
        levels.bot_name(agent)
        version[f"the agent {agent}"] = digest(files_of(agent.partition(":")[0]))
    return version


def differences(ours: Version, theirs: Version) -> str:
    """As in "the rules and the bots". Empty if there are none."""
    parts = [part for part in ours if ours[part] != theirs.get(part)]
    return listed(parts) if parts else ""


def files_of(name: str) -> set[Path]:
    """All of a package, or a module and what it imports from its own package."""
    module = import_module(name)
    if (file := file_of(module)) is None:
        return set()
    if hasattr(module, "__path__"):
        return files_in(file.parent)
    if file_of(sys.modules[name.partition(".")[0]]) in (None, file):
        return {file}
    return {each for each in sources(module) if not each.is_relative_to(PACKAGE)}


def files_in(folder: Path) -> set[Path]:
    return {file for file in folder.rglob("[!.]*") if file.suffix in SOURCE_SUFFIXES}


def digest(files: set[Path]) -> str:
    """The same wherever the files lie, and whichever line ends a checkout gave them."""
    each = sorted(sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest() for file in files)
    return sha256(b"".join(each)).hexdigest()[:DIGITS]
