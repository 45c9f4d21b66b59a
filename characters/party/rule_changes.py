"""Changing a campaign's rules, having seen whose numbers that moves and whose sheets it breaks."""

from collections.abc import Mapping
from dataclasses import dataclass

from accounts.models import User
from campaigns.forms import fingerprint
from campaigns.models import Campaign
from characters.edits import withdraw_open_submission
from characters.models import Character
from characters.review.reconsidering import waive_errors
from characters.waivers import end_unneeded_waivers
from rules.engine.changes import HOUSE_RULES, compare
from rules.engine.document import Document
from rules.engine.problems import Problem
from rules.engine.table import TableRules, newly_blocking
from rules.games import evaluate_at_table

LET_STAND, REBUILD = "stand", "rebuild"


@dataclass(frozen=True)
class Impact:
    """What a change of rules would do to one character."""

    character: Character
    moved: list[str]
    """Each number or text of its sheet that would change."""
    on_sheet: list[Problem]
    in_draft: list[Problem]

    @property
    def problems(self) -> list[Problem]:
        return list(dict.fromkeys([*self.on_sheet, *self.in_draft]))

    @property
    def needs_an_answer(self) -> bool:
        """Whether it breaks an approved sheet, which the GM lets stand or has rebuilt."""
        return bool(self.on_sheet and self.character.approved_id)


def impacts(campaign: Campaign, proposed: TableRules) -> list[Impact]:
    """Return the characters that other rules would change or break."""
    everyone = campaign.characters.kept().with_waivers().order_by("created_at")
    found = (_impact(character, proposed) for character in everyone)
    return [impact for impact in found if impact.moved or impact.problems]


def preview_fingerprint(affected: list[Impact]) -> str:
    return fingerprint(
        [
            (
                each.character.pk,
                each.needs_an_answer,
                each.moved,
                [p.identity for p in each.problems],
            )
            for each in affected
        ]
    )


def change_rules(
    campaign: Campaign,
    proposed: TableRules,
    affected: list[Impact],
    *,
    user: User,
    answers: Mapping[str, str],
) -> None:
    """Call with the campaign locked. `answers` has one for each impact that needs it."""
    campaign.rules = proposed.model_dump(mode="json")
    campaign.save(update_fields=["rules"])
    for impact in affected:
        character = impact.character
        stands = impact.needs_an_answer and answers[str(character.pk)] == LET_STAND
        if stands:
            waive_errors(character, impact.on_sheet, user=user)
        elif impact.needs_an_answer:
            character.add_event(user, "changed the rules, and asked for a rebuild")
        if any(not (stands and problem in impact.on_sheet) for problem in impact.in_draft):
            withdraw_open_submission(character, "The campaign’s rules changed, and it broke them.")

    waived = Campaign.objects.get(pk=campaign.pk).characters.kept().exclude(granted_waivers=None)
    for character in waived.with_waivers():
        end_unneeded_waivers(character)


def _impact(character: Character, proposed: TableRules) -> Impact:
    def broken(document: Document) -> list[Problem]:
        before = evaluate_at_table(document, character.table, character.waivers)
        return newly_blocking(before, evaluate_at_table(document, proposed, character.waivers))

    before = character.evaluate(character.data)
    after = evaluate_at_table(character.document, proposed, character.waivers)
    comparison = compare(before, after)
    changes = (*comparison.choices, *comparison.effects)
    on_sheet = newly_blocking(before, after)
    return Impact(
        character,
        moved=[change.text for change in changes if change.topic != HOUSE_RULES],
        on_sheet=on_sheet,
        in_draft=broken(character.draft) if character.proposal else on_sheet,
    )
