"""Very long words on paper."""

import re

_LONG_RUN = re.compile(r"\S{30,}")


def breakable(text: object) -> str:
    """Let very long words wrap. Breaking them by CSS alone takes WeasyPrint minutes."""

    def split(run: re.Match[str]) -> str:
        return "\u200b".join(re.findall(r".{1,10}", run.group()))

    return _LONG_RUN.sub(split, str(text))
