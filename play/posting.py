"""What a move posts to a campaign's Discord channel: only what every player may read."""

from campaigns.discord.posts import post
from campaigns.models import Campaign
from play.models import LogEntry
from rules.engine.play.report import Roll
from rules.engine.play.scene import SCENE
from rules.engine.play.table import Table
from rules.engine.wording import signed


def post_move(campaign: Campaign, entry: LogEntry, table: Table) -> None:
    """Post a move's roll, unless it is hidden or from a closed sheet."""
    record, character = entry.record, entry.character
    is_a_players = bool(character and not character.belongs_to_gms)
    roll = record.report.main_roll
    if roll is None or entry.is_hidden or (is_a_players and not entry.was_open):
        return
    # A defense tells of the attack, and an announcement of whomever the move reached.
    if record.answers and not campaign.open_sheets:
        return
    announcements = record.report.announcements if campaign.open_sheets else []
    if record.who == SCENE:
        heading = f"{entry.author}: {record.report.title}"
    elif is_a_players:
        heading = f"{character}: {record.report.title}"
    else:
        heading = record.report.foe_name or table.name(record.who)
    invoked = " (after an invoke)" if entry.follows_id else ""
    post(campaign, "rolls", heading, " ".join([f"{_result(roll)}{invoked}.", *announcements]))


def post_turn(campaign: Campaign, before: Table, after: Table) -> None:
    scene = after.scene
    if scene.acting and scene.turn != before.scene.turn and not after.is_hidden(scene.acting):
        post(campaign, "turns", f"Round {scene.round}: {after.name(scene.acting)} acts")


def _result(roll: Roll) -> str:
    dice = " ".join(roll.dice.shown) or f"{signed(roll.dice.total)} by hand"
    total = f"{signed(roll.total)} {roll.rung}" if roll.is_on_the_ladder else signed(roll.total)
    outcome = (
        "" if roll.against is None else f" against {signed(roll.against)}, {roll.outcome.lower()}"
    )
    return f"({dice}) {total}{outcome}"
