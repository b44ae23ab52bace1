"""Where compiled code is kept between runs.

Numba checks only a function's own file for edits. So each module gets a folder that is named
by a hash of all the source that it imports, and any edit there leads to a fresh folder.
"""

import ast
import hashlib
import os
import shutil
import sys
import time
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

from platformdirs import user_cache_path

KEEP_UNUSED_SECONDS = 30 * 24 * 60 * 60


@cache
def root() -> Path | None:
    """The folder of all compiled code, pruned. None if it cannot be written to."""
    folder = Path(os.environ.get("ICETABLE_CACHE") or user_cache_path("icetable")) / "compiled"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        prune(folder, unused_since=time.time() - KEEP_UNUSED_SECONDS)
    except OSError:
        return None
    return folder


def prune(folder: Path, unused_since: float) -> None:
    for entry in folder.iterdir():
        if entry.is_dir() and entry.stat().st_mtime < unused_since:
            shutil.rmtree(entry, ignore_errors=True)


@cache
def folder_for(module: str, settings: str) -> Path | None:
    """The folder for a module's functions, compiled with these settings."""
    base = root()
    if base is None or not (files := sources(sys.modules[module])):
        return None
    digest = hashlib.sha256(settings.encode())
    for file in sorted(files):
        digest.update(file.read_bytes())
    folder = base / f"{module}-{digest.hexdigest()[:16]}"
    folder.mkdir(exist_ok=True)
    os.utime(folder)
    return folder


def sources(module: ModuleType) -> set[Path]:
    """The module's file, and each that it imports, however indirectly, from its project or ours."""
    if file_of(module) is None:
        return set()
    projects = {module.__name__.partition(".")[0], "icetable"}
    folders = [file.parent for name in projects if (file := file_of(sys.modules.get(name)))]
    found: set[Path] = set()
    waiting: list[ModuleType | None] = [module]
    while waiting:
        file = file_of(current := waiting.pop())
        if current and file and file not in found and any(map(file.is_relative_to, folders)):
            found.add(file)
            waiting.extend(map(sys.modules.get, imports(file.read_bytes(), current.__package__)))
    return found


def file_of(module: ModuleType | None) -> Path | None:
    name = getattr(module, "__file__", None)
    return Path(name) if name and name.endswith(".py") else None


@cache
def imports(source: bytes, package: str | None) -> frozenset[str]:
    """The names that a file imports. Those that are not modules do no harm."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), package)
            names |= {parent, *(f"{parent}.{alias.name}" for alias in node.names)}
    return frozenset(names)
