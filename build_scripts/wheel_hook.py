"""Puts the compiled French and the icons into every wheel, so that an install from git has them."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileResources(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "build_scripts", "translations.py")))["compile_french"]()
        runpy.run_path(str(Path(self.root, "build_scripts", "used_icons.py")))["gather_icons"]()
