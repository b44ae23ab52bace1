"""Build the page into the wheel, so that an installed icetable needs only Python."""

import platform
import runpy
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path, so its neighbour cannot simply be imported.
node = runpy.run_path(str(Path(__file__).with_name("node.py")))

INTEL_MAC = "icetable cannot run on an Intel Mac, or under Rosetta: Numba has no build for those"


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
            sys.exit(INTEL_MAC)  # or pip would go on to try to build LLVM
        return [] if node["path_has_usable_node"]() else [node["NODE_PACKAGE"]]

    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        for command in (["ci", "--omit=dev"], ["run", "build"]):
            if node["npm"](*command) != 0:
                raise RuntimeError(f"the page could not be built: 'npm {' '.join(command)}' failed")
