"""Export formats for other programs. They know no game, and import no Django."""

from collections.abc import Callable
from dataclasses import dataclass

from characters.exchange.formats.fari import write_fari
from characters.exchange.formats.foundry import write_foundry
from characters.exchange.formats.markdown import write_markdown
from characters.exchange.formats.profile import ExportProfile, profile_of
from rules.engine.play.actor import AnyActor


@dataclass(frozen=True)
class ExportFormat:
    extension: str
    content_type: str
    writer: Callable[[ExportProfile], str]

    def write(self, actor: AnyActor) -> str:
        return self.writer(profile_of(actor))


FORMATS = {
    "foundry": ExportFormat("foundry.json", "application/json", write_foundry),
    "fari": ExportFormat("fari.json", "application/json", write_fari),
    "markdown": ExportFormat("md", "text/markdown; charset=utf-8", write_markdown),
}
