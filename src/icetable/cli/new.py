"""`icetable new`."""

from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path
from typing import Annotated

import typer

from icetable.core.errors import Error, SetupError
from icetable.core.text.words import quoted

STARTER = Path(__file__).with_name("starter")
LONGEST_NAME = 40


def new(name: Annotated[str, typer.Argument(metavar="NAME", help="Such as my_game.")]) -> None:
    """Start a game of your own: a small card game and its tests, in this folder."""
    files = {Path(f"{name}.py"): "starter.py", Path(f"test_{name}.py"): "checks.py"}
    check_name(name, list(files))
    title = name.replace("_", " ").title().strip()
    for target, source in files.items():
        text = (STARTER / source).read_text(encoding="utf-8")
        text = text.replace("icetable.cli.starter.", "").replace("starter", name)
        try:
            target.write_text(text.replace('"Starter"', f'"{title}"'), encoding="utf-8")
        except OSError as error:
            raise Error(f"cannot write {target}: {error.strerror}") from None
    print(f"Wrote {name}.py and test_{name}.py. With ICETABLE_GAMES={name} in the environment:")
    print(f"'icetable' plays it, 'icetable balance {name}' measures it, and 'pytest' checks it.")


def check_name(name: str, files: list[Path]) -> None:
    from icetable.core.registry import NAME, is_installed

    if len(name) > LONGEST_NAME or not NAME.fullmatch(name):
        wanted = f"up to {LONGEST_NAME} small letters, digits and _, as in my_game"
        raise SetupError(f"a game's name is {wanted}, not {quoted(name)}")
    for file in filter(Path.exists, files):
        raise SetupError(f"{file} exists: choose another name, or remove it")
    spec = None if iskeyword(name) else find_spec(name)
    if iskeyword(name) or is_installed(name) or (spec and spec.origin):
        raise SetupError(f"{name} is taken, by Python or an installed game: choose another name")
