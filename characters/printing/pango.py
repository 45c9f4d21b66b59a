"""How to get Pango, the system library that WeasyPrint lays out text with."""

import platform

INSTALLERS = {
    "debian": "sudo apt install",
    "fedora": "sudo dnf install",
    "arch": "sudo pacman -S",
    "alpine": "sudo apk add",
    "suse": "sudo zypper install",
}


def installation_advice() -> str:
    system = platform.system()
    if system == "Windows":
        return (
            "Install MSYS2 from https://www.msys2.org, and in its UCRT64 shell run "
            "“pacman -S mingw-w64-ucrt-x86_64-pango”. Set WEASYPRINT_DLL_DIRECTORIES to "
            "C:\\msys64\\ucrt64\\bin"
        )
    if system == "Darwin":
        return "Run “brew install pango”"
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
