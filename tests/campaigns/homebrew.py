"""Homebrew for tests, as a file brings it."""

from campaigns.models import Campaign
from rules.engine.ruleset import RuleSet
from rules.files.homebrew import read_homebrew

CASES = {"shadowfate": "troll-samurai", "socc": "socc-sorcerer"}


def stunt(game, name="Knack", **fields):
    own = {"origin": "new"} if game == "socc" else {}
    basics = {"slug": name.lower(), "name": name, "text": "Handy.", "skill": "Athletics"}
    return {"kind": "stunt", **basics, **own, **fields}


def ruleset_of(game, *rows):
    return RuleSet(homebrew=read_homebrew(rows, game))


def bring(group, *rows):
    rules = ruleset_of(group.campaign.game_slug, *rows).model_dump(mode="json")
    Campaign.objects.update(rules=rules)
    group.campaign.refresh_from_db()


def stored_fields(place=0):
    return Campaign.objects.get().ruleset.homebrew[place].fields


def edit(group, place=0):
    brew = Campaign.objects.get().ruleset.homebrew[place]
    return group.gm.open("homebrew", group.campaign, brew.kind, brew.fields["slug"])


def row(place, **values):
    return {f"effects-{place}-{name}": value for name, value in values.items()}
