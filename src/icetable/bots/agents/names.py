"""How agents are named. Reading a name runs none of the agent's code."""

import ast
import os
import shlex
from pathlib import Path, PurePath
from typing import Final, NamedTuple

from icetable.core.errors import SetupError
from icetable.core.text.words import quoted

SEARCH, MODEL, PROGRAM = "mcts", "model", "exec"  # reserved before the colon
AGENT_FORMS: Final = f"{MODEL}:FILE, module:factory or {PROGRAM}:COMMAND"
LONGEST_NAME: Final = 2_000  # characters


class FactoryCall(NamedTuple):
    module: str
    path: str  # to the factory, within the module
    arguments: list[object]
    keywords: dict[str, object]


def names_an_agent(name: str) -> bool:
    return ":" in name and not names_a_search(name)


def names_a_search(name: str) -> bool:
    return name.startswith(f"{SEARCH}:")


def names_a_program(name: str) -> bool:
    return name.startswith(f"{PROGRAM}:")


def names_a_model(name: str) -> bool:
    return name.startswith(f"{MODEL}:")


def names_a_factory(name: str) -> bool:
    return names_an_agent(name) and not names_a_program(name) and not names_a_model(name)


def model_file_in(name: str) -> Path:
    if not (file := name.partition(":")[2].strip()) or "\0" in file:
        raise SetupError(f"{MODEL}: needs a file that icetable train wrote, as in {MODEL}:pig.npz")
    return Path(os.path.expanduser(file))  # noqa: PTH111 (which never raises)


def command_in(name: str) -> list[str]:
    """Split into words as a shell would. No shell runs it."""
    words = shlex.shlex(name.partition(":")[2], posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if os.name == "nt" else words.escape
    try:
        command = list(words)
    except ValueError as error:
        raise SetupError(f"agent {quoted(name)}: {str(error).lower()}") from None
    if not command or "\0" in name:
        raise SetupError(f"{PROGRAM}: needs a command, as in '{PROGRAM}:node bot.js'")
    return command


def call_in(name: str) -> FactoryCall:
    module, _, call = name.partition(":")
    path, bracket, rest = call.partition("(")
    if not all(word.isidentifier() for word in [*module.split("."), *path.split(".")]):
        raise SetupError(
            "an agent is named module:factory, as in my_agent:make for the function make "
            f"in my_agent.py, and not {quoted(name)}"
        )
    try:
        match ast.parse(f"make({rest if bracket else ')'}", mode="eval").body:
            case ast.Call(ast.Name(), arguments, given):
                keywords = {each.arg: ast.literal_eval(each.value) for each in given if each.arg}
                if len(keywords) == len(given):
                    return FactoryCall(
                        module, path, list(map(ast.literal_eval, arguments)), keywords
                    )
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise SetupError(
        f"agent {quoted(name)}: the arguments must be literals, each given once, "
        "as in make(depth=3, file='a.pt')"
    )


def public_name(name: str) -> str:
    """What visitors may see of a bot's name. Arguments can hold private paths, and keys."""
    if names_a_model(name):
        return f"{MODEL}:{model_file_in(name).name}"
    if not names_a_program(name):
        return name.partition("(")[0]
    program, *arguments = command_in(name)
    script = next((each for each in arguments[:1] if os.path.isfile(each)), program)  # noqa: PTH113
    return f"{PROGRAM}:{PurePath(script).name}"
