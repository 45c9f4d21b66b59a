"""The sample campaign, made through the same functions that the pages call."""

from uuid import uuid4

from accounts.models import User
from campaigns.models import Campaign
from campaigns.services import accept_invitation, create_campaign
from characters.access import get_character
from characters.edits import edit_character
from characters.lifecycle import create_character
from characters.models import Character
from characters.revisions import draft_fingerprint
from party.npcs import add_npcs, rules_fingerprint
from party.review.comments import add_comment
from party.review.deciding import decide, submit
from party.roster import bring_character
from party.rule_changes import change_rules
from play.foes.keeping import keep_foe
from play.runs.storing import add_sample_run
from rules.engine.operations import Add, Set
from rules.engine.play.foe_editing import scaled
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.ruleset import Homebrew, RuleSet
from rules.ready_made import ready_made

GAME = "shadowfate"
NAME = "Sample: The Drowned Mile"
PITCH = (
    "A sample campaign. The seawall failed, the corps wrote off twelve blocks, and now somebody is "
    "paying well for what was left in the basements."
)
GM_NOTES = "Only GMs see this. The client is the engineer who signed off on the seawall."
HOUSE_STUNT = {
    "slug": "homebrew-salvage-rights",
    "name": "Salvage Rights",
    "text": "You get +2 to Negotiation when you sell something that you pulled out of the flood.",
    "skill": "Negotiation",
    "effects": [
        {
            "effect": "conditional",
            "skills": ["Negotiation"],
            "amount": 2,
            "when": "when selling salvage",
        }
    ],
}
RULES = RuleSet(
    house_rules={"free_stunts": 4, "max_stunts": 6},
    bans=("weapon/krime-cannon",),
    homebrew=(Homebrew(kind="stunt", fields=HOUSE_STUNT),),
)
NPC_SEEDS = (1, 2, 3)
KEPT_FOES = (
    ("Ganger", 1, "Bilge Rat", ("Knows Which Floors Will Hold", "Salvage Is Ours by Right")),
    ("Water Spirit", 0, "The Thing in Pump House 4", ("Twelve Blocks of Grief", "Tidal")),
)
"""Each is a foe of the game, the steps that it is scaled by, and its new name and aspects."""


def create_sample_campaign(*, gm: User, face: User, samurai: User, decker: User) -> Campaign:
    campaign = create_campaign(user=gm, name=NAME, game=GAME, token=uuid4())
    campaign.pitch, campaign.gm_notes = PITCH, GM_NOTES
    campaign.save(update_fields=["pitch", "gm_notes"])
    change_rules(campaign, RULES, [], user=gm, answers={})
    campaign = Campaign.objects.get(pk=campaign.pk)

    _join_and_get_approved(campaign, samurai, "Street Samurai")
    hacker = _join_and_get_approved(campaign, decker, "Decker")
    question = "Which of your contacts lived in the Mile? I have plans."
    add_comment(user=gm, character_id=hacker.id, step="contacts", text=question)
    _submit_a_change(_join_and_get_approved(campaign, face, "Face"))

    _bring_ready_made(campaign, gm, "Rigger", Character.Role.PREGEN)
    add_npcs(
        user=gm,
        campaign_id=campaign.id,
        seeds=NPC_SEEDS,
        concept="",
        preview_fingerprint=rules_fingerprint(campaign),
        token=uuid4(),
    )
    _keep_foes(campaign, gm)
    add_sample_run(user=gm, campaign_id=campaign.id, token=uuid4())
    return campaign


def _keep_foes(campaign: Campaign, gm: User) -> None:
    for original, steps, name, aspects in KEPT_FOES:
        stats = campaign.catalogue.get(FoeEntry, original).stat_block(campaign.catalogue)
        stats = scaled(stats, steps).model_copy(update={"name": name, "aspects": aspects})
        keep_foe(user=gm, campaign_id=campaign.id, key=uuid4().hex, stats=stats)


def _bring_ready_made(
    campaign: Campaign, user: User, archetype: str, role: Character.Role
) -> Character:
    sheet = next(each for each in ready_made(GAME).values() if each.concept.endswith(archetype))
    character = create_character(user=user, document=sheet.document, token=uuid4())
    bring_character(user=user, campaign_id=campaign.id, character_id=character.id, role=role)
    return character


def _join_and_get_approved(campaign: Campaign, player: User, archetype: str) -> Character:
    accept_invitation(user=player, token=str(campaign.invitation))
    character = _bring_ready_made(campaign, player, archetype, Character.Role.PLAYER)
    _submit(character, "Ready for the first run.")
    decide(
        user=campaign.gms()[0],
        character_id=character.id,
        number=1,
        approve=True,
        note="Welcome to the Mile.",
        verdicts={},
    )
    return get_character(player, character.id)


def _submit_a_change(character: Character) -> None:
    aspect = character.data["build"]["aspects"][-1]
    operations: list[Add | Set] = [
        Add(path=("build", "stunts"), item={"id": "salvage", "name": HOUSE_STUNT["name"]}),
        Set(
            path=("build", "aspects", aspect["id"], "text"),
            old=aspect["text"],
            new="Half the Mile Thinks I Sold Them Out",
        ),
    ]
    edit_character(user=character.owner, character_id=character.id, operations=operations)
    _submit(character, "I took the new stunt, and rewrote an aspect after that auction.")
    question = "Does the stunt cover data from a wet server?"
    add_comment(user=character.owner, character_id=character.id, step="aspects", text=question)


def _submit(character: Character, message: str) -> None:
    player = character.owner
    seen = draft_fingerprint(get_character(player, character.id))
    submit(user=player, character_id=character.id, seen=seen, message=message, reasons={})
