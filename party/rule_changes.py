"""Changing a campaign's rules, having seen whose numbers that moves and whose sheets it breaks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from accounts.models import User
from campaigns.models import Campaign
from characters.edits import withdraw_open_submission
from characters.models import Character
from characters.waivers import end_unneeded_waivers
from common.tokens import fingerprint
from party.review.reconsidering import waive_errors
from rules.engine.comparison import HOUSE_RULES, compare
from rules.engine.problems import Problem
from rules.engine.ruleset import RuleSet, newly_blocking
from rules.engine.sheet import Sheet
from rules.games import evaluate_under, load_document

LET_STAND, REBUILD = "stand", "rebuild"


@dataclass(frozen=True)
class RuleChangeImpact:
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


class RuleChangeForecast:
    """What other rules would do to a campaign's characters.

    Working that out is slow, so do it once without a lock. Asking again, under the lock, looks only
    at the characters that have changed in between.
    """

    def __init__(self, campaign: Campaign, proposed: RuleSet) -> None:
        self._campaign, self._proposed = campaign, proposed
        self._known: dict[tuple[object, ...], RuleChangeImpact] = {}

    def impacts(self) -> list[RuleChangeImpact]:
        """Return the characters that the rules would change or break."""
        everyone = self._campaign.characters.not_deleted().order_by("created_at")
        versions = {
            row[0]: row for row in everyone.values_list("pk", "updated_at", "state_version")
        }
        changed = [pk for pk, version in versions.items() if version not in self._known]
        for character in everyone.filter(pk__in=changed).for_display():
            self._known[versions[character.pk]] = _impact(character, self._proposed)
        found = (self._known[version] for version in versions.values() if version in self._known)
        return [impact for impact in found if impact.moved or impact.problems]


def preview_fingerprint(affected: list[RuleChangeImpact]) -> str:
    shown = []
    for impact in affected:
        problems = [problem.identity for problem in impact.problems]
        shown.append((impact.character.pk, impact.needs_an_answer, impact.moved, problems))
    return fingerprint(shown)


def change_rules(
    campaign: Campaign,
    proposed: RuleSet,
    affected: list[RuleChangeImpact],
    *,
    user: User,
    answers: Mapping[str, str],
) -> None:
    """Store the rules, and apply the GM's answer to each impact. Call with the campaign locked."""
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

    everyone = Campaign.objects.get(pk=campaign.pk).characters.not_deleted()
    for character in everyone.exclude(granted_waivers=None).with_waivers():
        end_unneeded_waivers(character)


def _impact(character: Character, proposed: RuleSet) -> RuleChangeImpact:
    def both_ways(data: dict[str, Any]) -> tuple[Sheet[Any], Sheet[Any]]:
        # Not through the cache of sheets, which a large campaign would empty for everyone.
        document, waivers = load_document(data), character.waivers
        today = evaluate_under(document, character.ruleset, waivers)
        return today, evaluate_under(document, proposed, waivers)

    before, after = both_ways(character.data)
    comparison = compare(before, after)
    changes = (*comparison.choices, *comparison.effects)
    on_sheet = newly_blocking(before, after)
    return RuleChangeImpact(
        character,
        moved=[change.text for change in changes if change.topic != HOUSE_RULES],
        on_sheet=on_sheet,
        in_draft=newly_blocking(*both_ways(character.proposal)) if character.proposal else on_sheet,
    )
