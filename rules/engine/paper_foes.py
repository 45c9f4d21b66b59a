"""How foes and hosts read on paper, under a table's rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.gm_paper import GmPaperRules
from rules.engine.names import name_key
from rules.engine.paper_stats import (
    PaperLine,
    PaperPart,
    PaperStats,
    PaperTrack,
    aspects_part,
    consequences_part,
    in_play_part,
    skills_part,
)
from rules.engine.play.foe_attacks import attacks_of
from rules.engine.play.foe_members import fallen_members, marks_of_members
from rules.engine.play.foe_stats import FoeAttack
from rules.engine.play.foe_wording import stunt_effect
from rules.engine.play.foes import FoeActor, is_expendable, is_group, rules_of
from rules.engine.play.hacking_foes import hacking_attacks
from rules.engine.play.hosts import Host, HostStats
from rules.engine.play.scene import Foe
from rules.engine.play.table import Table
from rules.engine.wording import capitalized, signed

OUT = "Out"


@dataclass(frozen=True)
class PaperFoes:
    """Words foes and hosts for one table. Its scene plays no part."""

    table: Table
    rules: GmPaperRules

    def foe(self, foe: Foe, zone: str = "") -> PaperStats:
        """Return a foe with its marks of play. Its ratings are those of one member alone."""
        stats, actor = foe.stats, self.table.foe_actor("", foe)
        one_member = foe.state.model_copy(update={"joined": 1 - stats.count, "fallen": 0})
        alone = self.table.foe_actor("", Foe(stats=stats, state=one_member))
        caption = (
            capitalized(stats.rank),
            f"Group of {foe.state.members(stats)}" if is_group(actor) else "",
            stats.size,
            "Machine" if stats.is_machine else "",
            zone,
            "Hidden" if foe.is_hidden else "",
        )
        figures = [("Initiative", str(actor.sheet.initiative)), ("Armor", str(actor.sheet.armor))]
        for label, skills in self.rules.defenses.items():
            figures.append((f"vs {label}", signed(max(map(alone.rating, skills)))))
        parts = [
            aspects_part(actor),
            skills_part(alone),
            PaperPart("Attacks", list(self._attacks(alone))),
            self._stress(actor),
            *([] if is_group(actor) else [consequences_part(actor)]),
            PaperPart(
                "Stunts", [PaperLine(each.name, stunt_effect(each)) for each in stats.stunts]
            ),
            in_play_part(actor),
            PaperPart("Notes", [PaperLine(text=line) for line in stats.notes.splitlines() if line]),
        ]
        return PaperStats(stats.name, " · ".join(filter(None, caption)), figures, parts)

    def host(self, stats: HostStats) -> PaperStats:
        rules = self.table.playbook.hosts
        rating = rules.ratings.get(stats.rating, signed(stats.rating))
        boxes = [(str(box + 1), False) for box in range(self.rules.host_boxes(Host(stats=stats)))]
        measures = [
            PaperLine(name, capitalized(rules.countermeasures.get(name, "")))
            for name in stats.countermeasures
        ]
        return PaperStats(
            stats.name,
            capitalized(f"{stats.kind} {rules.noun}".strip()),
            [(capitalized(rules.rating_word), rating)],
            [PaperPart("Stress", tracks=[PaperTrack("", boxes)]), PaperPart("Defenses", measures)],
        )

    def _attacks(self, actor: FoeActor) -> Iterator[PaperLine]:
        attacks = [(each.listed, each.skill, each.kind) for each in attacks_of(actor).values()]
        attacks += [(each, each.skill, each.kind) for each in hacking_attacks(actor).values()]
        idle = {name_key(word) for word in self.rules.idle_keywords(self.table.house_rules)}
        meanings = {name_key(word): text for word, text in actor.playbook.attack_keywords.items()}
        for attack, skill, kind in attacks:
            rating = actor.skills.get(actor.sheet.lazy_parts.find_skill(skill) or "")
            roll = f"{skill}\u00a0{signed(rating.rating.value if rating else 0)}".strip()
            sentences = [", ".join((roll, actor.playbook.attack_kinds[kind], *_harm(attack))) + "."]
            for word in attack.keywords:
                if name_key(word) not in idle:
                    # A keyword is explained only where it first appears.
                    meaning = meanings.pop(name_key(word), "")
                    sentences.append(f"{word} ({_as_aside(meaning)})." if meaning else f"{word}.")
            yield PaperLine(attack.name, " ".join(sentences))

    def _stress(self, actor: FoeActor) -> PaperPart:
        """Return each member's boxes, labelled with the group's bonus while that one leads it."""
        numbers = range(1, actor.details.stress + 1)
        falls_with_last_box = (
            bool(numbers)
            and is_expendable(actor)
            and not rules_of(actor).hit_member(numbers, len(numbers)).boxes
        )

        def track(standing: int, marks: Sequence[int], *, is_out: bool) -> PaperTrack:
            boxes = [(str(box), is_out or box in marks) for box in numbers]
            bonus = signed(self.rules.group_bonus(standing, 1).amount) if is_group(actor) else ""
            return PaperTrack(bonus, boxes if falls_with_last_box else [*boxes, (OUT, is_out)])

        members = [None] * fallen_members(actor) + marks_of_members(actor)
        tracks = [
            track(len(members) - place, marks or (), is_out=marks is None)
            for place, marks in enumerate(members)
        ]
        notes = ["The last box takes one out."] if falls_with_last_box else []
        if is_group(actor):
            skills = "every skill" if self.rules.group_bonus(2, 0).amount else "skills above +0"
            notes.append(f"Add the bonus of the first one standing to {skills}.")
        return PaperPart("Stress", [PaperLine(text=" ".join(notes))] if notes else [], tracks)


def _harm(attack: FoeAttack) -> Iterator[str]:
    if attack.damage:
        yield f"damage\u00a0{signed(attack.damage)}"
    if attack.ap:
        yield f"AP\u00a0{signed(attack.ap)}"


def _as_aside(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:].removesuffix(".")
