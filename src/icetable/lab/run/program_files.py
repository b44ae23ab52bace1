"""The files that an `exec:` agent may read. We cannot watch it, so they are found by name."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from icetable.bots.agents.names import command_in, names_a_program
from icetable.lab.job import Job

SCRIPT_SUFFIXES: Final = (".R", ".jl", ".js", ".lua", ".mjs", ".pl", ".py", ".rb", ".sh", ".ts")
LONGEST_SCRIPT: Final = 1_000_000  # characters
WORD: Final = re.compile(r"[\w./\\-]{1,250}")


def changed_since(job: Job, time_ns: int) -> list[Path]:
    """Such a file may be the program's own log, so only a change between two runs can count."""
    return [path for path in named_files(job) if path.stat().st_mtime_ns > time_ns]


def named_files(job: Job) -> list[Path]:
    """Those in a command, those that any script among them names, and so on."""
    words = (word for name in filter(names_a_program, job.agents) for word in command_in(name))
    given = (Path(each) for word in words for each in (word, word.partition("=")[2]))
    found = {path.resolve(): path for path in filter(os.path.isfile, given)}
    for script in (waiting := list(found.values())):
        for path in filter(os.path.isfile, names_in(script)):
            if found.setdefault(path.resolve(), path) is path:
                waiting.append(path)
    return waiting


def names_in(script: Path) -> Iterator[Path]:
    """An import leaves out the suffix."""
    if script.suffix in SCRIPT_SUFFIXES:
        with script.open(encoding="utf-8", errors="replace") as file:
            for word in set(WORD.findall(file.read(LONGEST_SCRIPT))):
                yield from (
                    Path(word),
                    script.parent / word,
                    script.parent / f"{word}{script.suffix}",
                )
