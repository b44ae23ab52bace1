"""Which code and data a job runs on. Games from two versions must never meet in one result."""

from collections.abc import Iterable
from hashlib import file_digest, sha256
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, TypeAlias

from icetable.bots.agents.names import names_a_factory
from icetable.core.errors import Error
from icetable.core.text.words import listed
from icetable.lab.job import Workload

PACKAGE = Path(__file__).parents[2]
PLAYING = ("job.py", "game_result.py", "run/play.py")  # the rest of the lab cannot change a game
TEXT_SUFFIXES = (".py", ".toml", ".json")  # a checkout may give them other line ends
IGNORED_SUFFIXES = (".pyc", ".md", ".txt")  # in our own package
DIGITS = 16
THE_BOTS = "the bots"
OURS, CURRENT, ABSOLUTE = "icetable", ".", ""  # bases of a file
MISSING, WRITTEN = "missing", "written"  # in place of a digest


class File(NamedTuple):
    """A name that holds on every machine: a path from our package, or from a module's folder."""

    base: str
    path: str


CodeVersion: TypeAlias = dict[str, str]  # a digest for each part, under the words that name it
Digests: TypeAlias = dict[File, str]


def code_version(job: Workload) -> CodeVersion:
    """Of our own package. Workers report all other files as they read them."""
    parts = {
        "the rules": ["compiled", "core", *rules_of(job)],
        THE_BOTS: ["bots", "training"],
        "the lab": [f"lab/{name}" for name in PLAYING],
    }
    version = {}
    for part, names in parts.items():
        paths = [p for name in names for p in (PACKAGE / name, *(PACKAGE / name).rglob("[!.]*.*"))]
        files = (p for p in paths if p.is_file() and p.parent.name != "__pycache__")
        version[part] = combine(digest_of(p) for p in files if p.suffix not in IGNORED_SUFFIXES)
    return version


def rules_of(job: Workload) -> list[str]:
    """The folders of our own that its games rest on. An outside one may be a variant of any."""
    ours = [f"games/{name}" for name in job.sources if (PACKAGE / "games" / name).is_dir()]
    return ours if len(ours) == len(job.sources) else ["authoring", "games"]


def differences(ours: CodeVersion, theirs: CodeVersion) -> str:
    """As in "the rules and the bots". Empty if there are none."""
    parts = [part for part in ours if ours[part] != theirs.get(part)]
    return listed(parts) if parts else ""


def merge(known: Digests, seen: Iterable[tuple[File, str]]) -> Digests:
    """Add what workers saw, and return what was new. A file that an agent made may change."""
    news = {}
    for file, digest in seen:
        was = known.get(file)
        if was is None or (was, digest) == (MISSING, WRITTEN):
            known[file] = news[file] = digest
        elif was != digest and WRITTEN not in (was, digest):
            raise Error(
                f"found another version of {file.path} than the earlier games had: "
                "put that one back to go on, or give --out a new folder"
            )
    return news


def module_paths(job: Workload) -> dict[str, Path]:
    """The file or folder of the game's and each agent's top-level module. Nothing is imported."""
    paths = {OURS: PACKAGE}
    for source in (*job.sources.values(), *filter(names_a_factory, job.agents)):
        name = source.partition(":")[0].partition(".")[0]
        spec = PathFinder.find_spec(name, [str(Path.cwd())])
        spec = spec if spec and spec.origin else find_spec(name) or spec
        if spec and (place := next(iter(spec.submodule_search_locations or ()), spec.origin)):
            paths.setdefault(name, Path(place))
    return paths


def base_folders(job: Workload) -> dict[str, Path]:
    folders = {name: path.parent for name, path in module_paths(job).items()}
    return folders | {OURS: PACKAGE, CURRENT: Path.cwd()}


def changed_files(job: Workload, known: Digests) -> list[str]:
    folders = base_folders(job)
    return [
        file.path
        for file, digest in known.items()
        if digest != WRITTEN and digest != digest_of(folders.get(file.base, Path()) / file.path)
    ]


def digest_of(path: Path) -> str:
    """Of a file's contents, or of the names in a folder."""
    try:
        if path.is_dir():
            names = sorted(each.name for each in path.glob("[!._]*"))
            return sha256(repr(names).encode()).hexdigest()
        if not path.is_file():
            return MISSING
        if path.suffix in TEXT_SUFFIXES:
            return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return MISSING


def combine(digests: Iterable[str]) -> str:
    """One short digest, which is the same wherever the files lie."""
    found = sorted(set(digests) - {MISSING, WRITTEN})
    return sha256(bytes.fromhex("".join(found))).hexdigest()[:DIGITS]
