"""Changing a campaign's rules, having seen whose numbers that moves and whose sheets it breaks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, Max

from accounts.models import User
from campaigns.forms import fingerprint
from campaigns.models import Campaign
from characters.edits import withdraw_open_submission
from characters.models import Character, CharacterQuerySet
from characters.review.reconsidering import waive_errors
from characters.waivers import end_unneeded_waivers
from rules.engine.changes import HOUSE_RULES, compare
from rules.engine.problems import Problem
from rules.engine.sheet import Sheet
from rules.engine.table import TableRules, newly_blocking
from rules.games import evaluate_at_table, load_document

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


class Forecast:
    """What other rules would do to a campaign's characters.

    Working that out is slow, so do it once without a lock. Asking again, under the lock, looks only
    at the characters that have changed in between.
    """

    def __init__(self, campaign: Campaign, proposed: TableRules) -> None:
        self._campaign, self._proposed = campaign, proposed
        self._known: dict[tuple[object, ...], Impact] = {}

    def impacts(self) -> list[Impact]:
        """Return the characters that the rules would change or break."""
        everyone = self._campaign.characters.kept().order_by("created_at")
        versions = _versions(everyone)
        changed = [pk for pk, version in versions.items() if version not in self._known]
        for character in everyone.filter(pk__in=changed).for_showing():
            self._known[versions[character.pk]] = _impact(character, self._proposed)
        found = (self._known[version] for version in versions.values() if version in self._known)
        return [impact for impact in found if impact.moved or impact.problems]


def _versions(characters: CharacterQuerySet) -> dict[UUID, tuple[object, ...]]:
    """Return for each character something that changes whenever its impact may."""
    waivers = characters.annotate(granted=Count("granted_waivers"), last=Max("granted_waivers"))
    review = ("approved", "submission", "submission__state", "granted", "last")
    return {row[0]: row for row in waivers.values_list("pk", "updated_at", "owner", *review)}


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
    def both_ways(data: dict[str, Any]) -> tuple[Sheet[Any], Sheet[Any]]:
        # Not through the cache of sheets, which a large campaign would empty for everyone.
        document, waivers = load_document(data), character.waivers
        today = evaluate_at_table(document, character.table, waivers)
        return today, evaluate_at_table(document, proposed, waivers)

    before, after = both_ways(character.data)
    comparison = compare(before, after)
    changes = (*comparison.choices, *comparison.effects)
    on_sheet = newly_blocking(before, after)
    return Impact(
        character,
        moved=[change.text for change in changes if change.topic != HOUSE_RULES],
        on_sheet=on_sheet,
        in_draft=newly_blocking(*both_ways(character.proposal)) if character.proposal else on_sheet,
    )
