"""Notices each file that a worker reads, through Python's audit events, and reports its digest."""

import os
import re
import sys
import sysconfig
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import cast

from icetable.compiled import cache
from icetable.core.process_supervisor import COMMAND as SUPERVISOR
from icetable.lab.job import Workload
from icetable.lab.run import versions
from icetable.lab.run.program_files import SCRIPT_SUFFIXES
from icetable.lab.run.versions import ABSOLUTE, CURRENT, OURS, WRITTEN, File

EVENTS = {"open", "import", "ctypes.dlopen", "sqlite3.connect", "subprocess.Popen"}
EVENTS |= {"os.listdir", "os.rename", "os.scandir"}
WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
SYSTEM_FOLDERS = ("/bin", "/dev", "/etc", "/proc", "/sys", "/usr/bin", "/usr/lib", "/usr/share")
# Native code and other programs open files unseen, so these count wherever an agent names them.
NATIVE_SUFFIXES = (".bin", ".gguf", ".h5", ".keras", ".nnue", ".onnx", ".pt", ".safetensors")
PROGRAM_INPUT_SUFFIXES = (*NATIVE_SUFFIXES, *SCRIPT_SUFFIXES, ".jar")
# An agent may ask whether these exist before it opens them, so their absence counts.
WEIGHT_SUFFIXES = (*NATIVE_SUFFIXES, ".ckpt", ".json", ".npy", ".npz", ".pkl", ".pth", ".zip")
QUOTED_PATH = re.compile(r"""["']([\w./-]+\.\w+)["']""")


class FileWatcher:
    def __init__(
        self,
        job: Workload,
        report: Callable[[File, str], None],
        off_the_clock: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._report, self._off_the_clock = report, off_the_clock
        self._modules, self._bases = versions.module_paths(job), versions.base_folders(job)
        self._ignored: list[str | Path] = [
            *SYSTEM_FOLDERS,
            sysconfig.get_path("stdlib"),
            sys.executable,
            cache.root(),
        ]
        self._stamps: dict[Path, object] = {}  # when each file was last looked at
        self._to_recheck: dict[Path, Path] = {}  # each by the path that it was opened with
        sys.addaudithook(self._audit)

    def recheck(self) -> None:
        """Data can be read long after it is opened. Source is read at once."""
        for path, given in list(self._to_recheck.items()):
            if path.exists():
                self._read(given)
            if path.suffix == ".py":
                self._to_recheck.pop(path, None)

    def _audit(self, event: str, arguments: tuple[object, ...]) -> None:
        if event in EVENTS:
            is_import = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
            self._handle(event, arguments, is_import)

    def _handle(self, event: str, arguments: tuple[object, ...], is_import: bool) -> None:
        match event, arguments:
            case "open", (str() | bytes() | os.PathLike() as name, _, int() as flags):
                self._open(Path(os.fsdecode(name)), bool(flags & WRITING), is_import)
            case "os.rename", (_, str() | os.PathLike() as name, *_):
                self._write(Path(name))
            case "sqlite3.connect", (str() | os.PathLike() as name,):
                path = Path(re.sub(r"^file:|\?.*", "", os.fspath(name)))
                self._open(path, not path.exists(), is_import)
            case ("ctypes.dlopen", (str() as name,)) | ("import", (_, str() as name, *_)):
                self._read(Path(name))
            case "os.listdir" | "os.scandir", (str() | os.PathLike() as name,) if not is_import:
                # The folders that hold modules also hold runs and logs.
                if Path(name).absolute() not in [*self._bases.values(), *map(Path, sys.path)]:
                    self._read(Path(name))
            case "subprocess.Popen", (_, [*command], *_) if command:
                words = list(map(os.fsdecode, cast(list[str], command)))
                is_supervised = words[: len(SUPERVISOR)] == SUPERVISOR
                program, *others = words[len(SUPERVISOR) :] if is_supervised else words
                inputs = (n for n in others if n.endswith(PROGRAM_INPUT_SUFFIXES))
                for name in (program, *inputs):
                    self._read(Path(name))

    def _open(self, path: Path, is_writing: bool, is_import: bool) -> None:
        if is_writing:
            self._write(path)
        elif is_import and path.match(f"*.{sys.implementation.cache_tag}*.pyc"):
            self._read(source := Path(source_from_cache(str(path))))
            if (file := self._name(source)) and file.base != OURS:
                # Python then reads the source. It trusts bytecode by a time in whole seconds.
                raise FileNotFoundError(path)
        elif not os.path.isdir(path):  # noqa: PTH112 (which never raises)
            self._read(path)

    def _write(self, given: Path) -> None:
        if file := self._name(given):
            self._stamps.setdefault(given.absolute(), WRITTEN)
            self._report(file, WRITTEN)

    def _read(self, given: Path) -> None:
        path, stamp = given.absolute(), None
        with suppress(OSError, ValueError):
            found = path.stat()
            stamp = found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        if self._stamps.get(path, ()) in (stamp, WRITTEN) or not (file := self._name(given)):
            return
        self._stamps[path], self._to_recheck[path] = stamp, given  # first, as hashing opens it too
        with self._off_the_clock():
            self._report(file, versions.digest_of(path))
            if stamp and path.suffix == ".py" and file.base != OURS:
                self._read_named_files(path)

    def _read_named_files(self, source: Path) -> None:
        for name in QUOTED_PATH.findall(source.read_text("utf-8", errors="replace")):
            if name.endswith(WEIGHT_SUFFIXES):
                places = [source.parent / name, Path(name)]
                found = list(filter(os.path.isfile, places))
                for path in (found if name.endswith(NATIVE_SUFFIXES) else []) if found else places:
                    self._read(path)

    def _name(self, given: Path) -> File | None:
        """None for a file of the system or of a library, and for cached code."""
        path = given.absolute()
        is_library = LIBRARY_FOLDERS.intersection(path.parts) or any(
            folder and path.is_relative_to(folder) for folder in self._ignored
        )
        is_own = any(map(path.is_relative_to, self._modules.values()))
        if (is_library and not is_own) or "__pycache__" in path.parts:
            return None
        for base in self._bases if given.is_absolute() else [CURRENT]:
            if path.is_relative_to(self._bases[base]):
                return File(base, path.relative_to(self._bases[base]).as_posix())
        return File(ABSOLUTE, path.as_posix())
