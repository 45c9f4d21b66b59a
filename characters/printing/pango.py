"""How to get Pango, the system library that WeasyPrint lays out text with."""

import os
import platform

INSTALLERS = {
    "debian": "sudo apt install",
    "fedora": "sudo dnf install",
    "arch": "sudo pacman -S",
    "alpine": "sudo apk add",
    "suse": "sudo zypper install",
}


_HOMEBREW_LIBRARIES = "/opt/homebrew/lib"
_NO_NEED = "The launcher in the README brings its own. Otherwise,"


def look_in_homebrew() -> None:
    """On Apple Silicon, let any Python find Homebrew's Pango, as WeasyPrint's docs advise.

    It is set here because macOS strips this variable from whatever `make` runs.
    """
    if platform.system() == "Darwin" and platform.machine() == "arm64":
        folders = f"{_HOMEBREW_LIBRARIES}:/usr/local/lib:/usr/lib"
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", folders)


def installation_advice() -> str:
    system = platform.system()
    if system == "Windows":
        return (
            f"{_NO_NEED} install MSYS2 from https://www.msys2.org into C:\\msys64, and in its "
            "UCRT64 shell run “pacman -S mingw-w64-ucrt-x86_64-pango”"
        )
    if system == "Darwin":
        return f"{_NO_NEED} run “brew install pango”"
    for family in distribution_families():
        if family in INSTALLERS:
            packages = "libpango-1.0-0 libpangoft2-1.0-0" if family == "debian" else "pango"
            return f"Run “{INSTALLERS[family]} {packages}”"
    return "Install the “pango” package of your system"


def distribution_families() -> list[str]:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return []
    return [release.get("ID", ""), *release.get("ID_LIKE", "").split()]
