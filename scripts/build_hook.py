"""Build the page into the wheel, so that an installed icetable needs only Python."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path, so its neighbour cannot simply be imported.
node = runpy.run_path(str(Path(__file__).with_name("node.py")))


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if node["path_has_usable_node"]() else [node["NODE_PACKAGE"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for command in (["ci", "--omit=dev"], ["run", "build"]):
            if node["npm"](*command) != 0:
                raise RuntimeError(f"the page could not be built: 'npm {' '.join(command)}' failed")
