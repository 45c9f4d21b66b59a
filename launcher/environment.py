"""The private environment that holds Python, Pango and the site's packages."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CONDA_FILE, PIP_FILE = PROJECT / "environment.yml", PROJECT / "requirements.txt"


@dataclass(frozen=True)
class PrivateEnvironment:
    folder: Path

    def was_built_from(self, file: Path) -> bool:
        copy = self._copy_of(file)
        return copy.exists() and copy.read_text("utf-8") == file.read_text("utf-8")

    def note_built_from(self, file: Path) -> None:
        self._copy_of(file).write_bytes(file.read_bytes())

    def forget_built_from(self, file: Path) -> None:
        self._copy_of(file).unlink(missing_ok=True)

    def lock(self, name: str, seconds: float = 0) -> sqlite3.Connection | None:
        """Take a lock that lasts until it is closed or the process ends, or return None.

        SQLite's is the only one in the standard library that works on every system.
        """
        holder = sqlite3.connect(self.folder / f"{name}.lock", timeout=seconds)
        try:
            holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            holder.close()
            return None
        return holder

    def variables(self, inherited: Mapping[str, str], platform: str) -> dict[str, str]:
        """Return the variables under which the site finds this Pango, and no other Python."""
        variables = {k: v for k, v in inherited.items() if k not in ("PYTHONHOME", "PYTHONPATH")}
        variables["PYTHONNOUSERSITE"] = "1"
        if platform == "win32":
            library = self.folder / "Library"
            variables["PATH"] = f"{library / 'bin'};{inherited.get('PATH', '')}"
            variables["WEASYPRINT_DLL_DIRECTORIES"] = str(library / "bin")
            variables["FONTCONFIG_PATH"] = str(library / "etc" / "fonts")
        elif platform == "darwin":
            variables["DYLD_FALLBACK_LIBRARY_PATH"] = f"{self.folder / 'lib'}:/usr/lib"
        return variables

    def _copy_of(self, file: Path) -> Path:
        return self.folder / f"built-from-{file.name}"
