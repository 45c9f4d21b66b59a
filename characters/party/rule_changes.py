"""Changing a campaign's rules, having seen whose sheets that would break."""

from collections.abc import Mapping
from dataclasses import dataclass

from accounts.models import User
from campaigns.forms import fingerprint
from campaigns.models import Campaign
from characters.edits import withdraw_open_submission
from characters.lifecycle import record_event
from characters.models import Character
from characters.review.deciding import let_stand
from rules.engine.document import Document
from rules.engine.problems import Problem
from rules.engine.table import TableRules, newly_blocking
from rules.games import evaluate_at_table

LET_STAND, REBUILD = "stand", "rebuild"


@dataclass(frozen=True)
class Breakage:
    character: Character
    in_draft: list[Problem]
    in_approved: list[Problem]

    @property
    def problems(self) -> list[Problem]:
        return list(dict.fromkeys([*self.in_approved, *self.in_draft]))


def breakages(campaign: Campaign, proposed: TableRules) -> list[Breakage]:
    found = []
    for character in campaign.characters.kept().for_showing().order_by("created_at"):
        in_draft = _newly_broken(character, character.document, proposed)
        in_approved = (
            _newly_broken(character, character.approved.document, proposed)
            if character.approved
            else []
        )
        if in_draft or in_approved:
            found.append(Breakage(character, in_draft, in_approved))
    return found


def preview_fingerprint(broken: list[Breakage]) -> str:
    return fingerprint(
        [(b.character.pk, bool(b.in_approved), [p.identity for p in b.problems]) for b in broken]
    )


def change_rules(
    campaign: Campaign,
    proposed: TableRules,
    broken: list[Breakage],
    *,
    user: User,
    answers: Mapping[str, str],
) -> None:
    """Call with the campaign locked. `answers` has one for each approved character that breaks."""
    campaign.rules = proposed.model_dump(mode="json")
    campaign.save(update_fields=["rules"])
    _forget_what_no_longer_breaks(campaign, proposed)
    for breakage in broken:
        character = breakage.character
        if breakage.in_draft:
            withdraw_open_submission(character, "The campaign’s rules changed, and it broke them.")
        if not (breakage.in_approved and character.approved):
            continue
        if answers[str(character.pk)] == LET_STAND:
            let_stand(character, breakage.in_approved, user=user)
        else:
            standing = evaluate_at_table(
                character.approved.document, proposed, character.granted_waivers
            )
            character.rebuild_reason = " ".join(problem.message for problem in standing.blocking)
            character.save(update_fields=["rebuild_reason"])
            record_event(character, user, "changed the rules, and asked for a rebuild")


def _forget_what_no_longer_breaks(campaign: Campaign, rules: TableRules) -> None:
    """When a rule goes, so do the rebuilds and the waivers that it called for."""
    for character in campaign.characters.for_showing():
        if character.approved is None:
            continue
        errors = evaluate_at_table(character.approved.document, rules).blocking
        remaining = {problem.identity for problem in errors}
        for row in character.waivers.all():
            if row.for_a_later_rule and row.waiver.problem.identity not in remaining:
                character.waivers.filter(pk=row.pk).update(lapsed=True)
        if character.rebuild_reason:
            standing = evaluate_at_table(
                character.approved.document, rules, character.granted_waivers
            )
            character.rebuild_reason = " ".join(problem.message for problem in standing.blocking)
            character.save(update_fields=["rebuild_reason"])


def _newly_broken(character: Character, document: Document, proposed: TableRules) -> list[Problem]:
    waivers = character.granted_waivers
    before, after = (
        evaluate_at_table(document, table, waivers) for table in (character.table, proposed)
    )
    return newly_blocking(before, after)
