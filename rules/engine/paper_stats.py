"""All that a GM needs in order to run someone from paper, and how it reads for an NPC."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.play.actor import AnyActor
from rules.engine.play.condition import boxes_of, in_play, slot_statuses
from rules.engine.sheet import Row, Track
from rules.engine.wording import signed


@dataclass(frozen=True)
class PaperLine:
    """A paragraph, which may start with a name."""

    name: str = ""
    text: str = ""


@dataclass(frozen=True)
class PaperTrack:
    label: str
    boxes: Sequence[tuple[str, bool]]
    """What is written in each box, and whether it is marked."""


@dataclass(frozen=True)
class PaperPart:
    """What stands under one heading."""

    title: str
    lines: Sequence[PaperLine] = ()
    tracks: Sequence[PaperTrack] = ()
    slots: Sequence[PaperLine] = ()
    """Consequences, each with room to write in."""


@dataclass(frozen=True)
class PaperStats:
    """A foe, an NPC or a host."""

    name: str
    caption: str
    figures: Sequence[tuple[str, str]]
    parts: Sequence[PaperPart]


def npc_on_paper(actor: AnyActor) -> PaperStats:
    sheet = actor.sheet
    figures = [("Initiative", str(sheet.initiative)), ("Armor", str(sheet.armor))]
    figures += [(each.label, str(each)) for each in sheet.gm_summary.defenses if each.is_modifier]
    figures.append(("Refresh", str(sheet.refresh)))
    is_only_track = len(sheet.tracks) == 1
    tracks = [_track(actor, "" if is_only_track else each.label, each) for each in sheet.tracks]
    parts = [
        aspects_part(actor),
        skills_part(actor),
        PaperPart("Stress", tracks=tracks),
        consequences_part(actor),
        in_play_part(actor),
        *_sections(actor),
        PaperPart("Stunts", [_line(row) for row in sheet.stunts]),
    ]
    return PaperStats(sheet.name, sheet.concept, figures, parts)


def aspects_part(actor: AnyActor) -> PaperPart:
    written = " · ".join(aspect.text for aspect in actor.sheet.aspects if aspect.text)
    return PaperPart("Aspects", [PaperLine(written)] if written else [])


def skills_part(actor: AnyActor) -> PaperPart:
    """Return the skills that are not at +0, the best first."""
    rated = (skill for skill in actor.sheet.skills if skill.rating.value)
    ranked = sorted(rated, key=lambda skill: -skill.rating.value)
    text = ", ".join(f"{skill.name}\u00a0{signed(skill.rating.value)}" for skill in ranked)
    return PaperPart("Skills", [PaperLine(text=text)] if text else [])


def consequences_part(actor: AnyActor) -> PaperPart:
    slots = [
        PaperLine(f"{each.slot.absorbs} {each.slot.label} {each.slot.only}".strip(), each.text)
        for each in slot_statuses(actor)
    ]
    return PaperPart("Conseq.", slots=slots)


def in_play_part(actor: AnyActor) -> PaperPart:
    section = in_play(actor)
    return PaperPart(section.title, [_line(row) for row in section.rows])


def _sections(actor: AnyActor) -> Iterator[PaperPart]:
    for section in actor.sheet.sections:
        lines = [_line(row, section.columns) for row in section.rows]
        if not any(row.text or row.cells or row.tags for row in section.rows):
            names = ", ".join(f"{r.name} ({r.note})" if r.note else r.name for r in section.rows)
            lines = [PaperLine(text=names)] if names else []
        tracks = [_track(actor, row.name, row.track) for row in section.rows if row.track]
        yield PaperPart(section.title, lines, tracks)


def _line(row: Row, columns: Sequence[str] = ()) -> PaperLine:
    cells = (
        f"{name}\u00a0{cell}" for name, cell in zip(columns, row.cells, strict=False) if str(cell)
    )
    facts = ", ".join(filter(None, (row.note, *cells, *(tag.label for tag in row.tags))))
    return PaperLine(row.name, " ".join(filter(None, (facts and f"{facts}.", row.text))))


def _track(actor: AnyActor, label: str, track: Track) -> PaperTrack:
    boxes = [(str(box), is_marked) for box, is_marked in boxes_of(actor, track)]
    if track.last_box:
        boxes.append((track.last_box, track.key in actor.state.out))
    return PaperTrack(label, boxes)
