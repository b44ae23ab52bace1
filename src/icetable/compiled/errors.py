"""Why a function does not compile, in one line that names the place and the fix."""

import re
from collections.abc import Sequence
from types import FunctionType
from typing import Final

from icetable.compiled.snapshot import Unknown

PLACE: Final = re.compile(r'File "([^"]+)", line (\d+)')
LIBRARY_FILE: Final = re.compile(r"(numba|icetable[/\\]compiled)[/\\]")
# The lines of Numba's report that only say where it was when it failed.
PREAMBLE: Final = re.compile(r"Failed in |During: |File |\W*$")
NESTED_CAUSE: Final = "raised a specific error:"
TERMINAL_STYLE: Final = re.compile(r"\x1b\[\d*m")
LONGEST_CAUSE: Final = 160  # characters
ADVICE: Final = (
    "A rule may use numbers, loops, tuples, enums and constant NumPy arrays, "
    "and cannot make a string, a list, a dict or a generator"
)


class CompileError(Exception):
    """A game's own code does not compile."""


def explain(report: str, function: FunctionType, unknowns: Sequence[Unknown]) -> str:
    report = TERMINAL_STYLE.sub("", report)
    named = [each for each in unknowns if f"'{each.name}'" in report]
    containers = [each for each in unknowns if isinstance(each.value, list | dict | set)]
    for unknown in named + containers:
        return f"{unknown.place}: {cure_for(unknown)}"
    innermost = report.rpartition(NESTED_CAUSE)[2]
    places = [place for place in PLACE.findall(innermost) if not LIBRARY_FILE.search(place[0])]
    file, line = [*places, (function.__code__.co_filename, function.__code__.co_firstlineno)][0]
    lines = (re.sub(r"^\w+Error: ", "", each.strip()) for each in innermost.splitlines())
    cause = next((each for each in lines if not PREAMBLE.match(each)), "").rstrip(".:")
    if re.fullmatch(r"'\w+'", cause):  # a bare KeyError
        user = f"{function.__name__}, or a rule that it calls,"
        return f"{file}, line {line}: {user} uses the field {cause}: declare it, or mend its name"
    return f"{file}, line {line}: this does not compile ({cause[:LONGEST_CAUSE]}). {ADVICE}"


def cure_for(unknown: Unknown) -> str:
    value, name, _ = unknown
    if isinstance(value, FunctionType):
        return f"the rules call {value.__name__}, so put @rule above its definition"
    kind = type(value).__name__
    return f"the rules cannot read the {kind} in {name}: use a tuple or a NumPy array of numbers"
