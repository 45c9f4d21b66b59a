"""What was stored before some rulings were corrected keeps its house rules and its approval."""

import io
import json
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command

from accounts.models import User
from campaigns.models import Campaign
from characters.models import Character, Edit
from party.review.status import review_status
from rules.files.campaign import read_campaign_file
from rules.files.character import read_character_file
from tests.group import Person, fresh
from tests.one_sheet import doing
from tests.one_sheet.released import RELEASED
from tests.shadowfate_site.commands.running import MANAGE, load_database, run
from tests.support import CASES, TESTS, case, errors

FROZEN = TESTS / "frozen"
# Written by the first release. Each character is named for what it shows.
RULINGS = TESTS / "exchange" / "before-corrections"
EARLIER_RULES = "It was approved under earlier rules."


def converts(content):
    return read_character_file(content).document.house_rules.convert_availability


def named(name):
    return Character.objects.get(data__name=name)


def waived(character):
    return {(waiver.problem.code, waiver.reason) for waiver in character.sheet.waivers}


def migrated(folder, sql_file, change=""):
    """Migrate a frozen database, and load its rows into the test's own."""
    load_database(folder, sql_file)
    with closing(sqlite3.connect(folder / "data" / "shadowfate.sqlite3")) as database:
        database.executescript(change)
    dump = ["dumpdata", "accounts.User", "campaigns", "characters", "party", "-o", "rows.json"]
    for arguments in (["migrate"], dump):
        result = run(folder, *arguments, command=MANAGE)
        assert result.returncode == 0, result.stderr
    call_command("loaddata", folder / "rows.json", verbosity=0)
    gm = Person()
    gm.user = User.objects.get(username="gm")
    gm.client.force_login(gm.user)
    return gm


def settings_of(character):
    """The setting in each thing that is stored of a character."""
    documents = [character.document, character.draft, character.sheet.document]
    documents += [revision.sheet.document for revision in character.revisions.all()]
    return {document.house_rules.convert_availability for document in documents}


@pytest.mark.parametrize(
    "path",
    [
        FROZEN / "format-1" / "shadowfate.json",
        FROZEN / "format-2" / "shadowfate.json",
        RELEASED / "fallen.json",
    ],
    ids=lambda path: path.parent.name,
)
def test_a_played_character_file_keeps_availability_as_printed(path):
    content = path.read_bytes()
    file = read_character_file(content)

    assert b"convert_availability" not in content
    assert not converts(content)
    assert not converts(file.text.encode())
    assert not converts(content.decode().replace("\n", "\r\n").encode("utf-16"))
    assert file.proposal is None or not file.proposal.house_rules.convert_availability


def test_a_file_written_by_hand_is_converted_and_stays_so_when_saved():
    by_hand = [path.read_bytes() for path in CASES.glob("*.json") if "socc" not in path.name]
    by_hand.append(b'{"format": 1, "game": "shadowfate", "name": "Twix"}')

    for content in (each for each in by_hand if b"convert_availability" not in each):
        assert converts(content)
        assert converts(read_character_file(content).text.encode())


def test_a_pdf_keeps_availability_as_printed():
    (file,) = doing.attached_files((RELEASED / "pending.pdf").read_bytes())

    assert not file.document.house_rules.convert_availability


def test_a_campaign_file_written_by_hand_is_converted():
    data = {"format": 1, "game": "shadowfate", "campaign": {"name": "Rain"}}
    data["characters"] = [{"file": case("wired-samurai")}]

    campaign = read_campaign_file(io.BytesIO(json.dumps(data).encode()))

    assert campaign.head.ruleset.house_rules["convert_availability"]
    assert [file.sheet.legal for _, file in campaign.characters()] == [True]


def test_a_new_campaign_is_converted_also_after_a_move(group):
    group.approved("wired-samurai")

    moved = doing.move_campaign(group).characters.get()

    assert (settings_of(moved), review_status(moved), moved.waivers) == ({True}, "approved", [])


def test_a_campaign_file_of_the_release_is_waived_and_its_gm_told(db):
    gm = Person("gm")

    doing.open_campaign(gm, (RULINGS / "campaign.json").read_bytes())

    everyone = {str(character): character for character in Character.objects.all()}
    assert set().union(*map(settings_of, everyone.values())) == {False}
    assert {name for name, each in everyone.items() if not each.sheet.legal} == {"Unfinished"}
    told = {name for name, each in everyone.items() if each.notice_to_gm}
    assert told == {"Wired", "Jacks", "Late raise"}
    assert waived(named("Jacks")) == {("grade", EARLIER_RULES)}
    assert review_status(named("Jacks")) == "proposing"
    assert "Late raise" in gm.open("home").text
    review = gm.open("review", named("Late raise"))
    assert "does not say whether it was approved" in review.text
    review.press(f"Revoke: {named('Late raise').waiver_rows[0]}")
    assert errors(named("Late raise").sheet) == ["cap/cap"]


@pytest.mark.slow
def test_a_campaign_file_of_format_2_keeps_the_setting_everywhere(db):
    doing.open_campaign(Person("gm"), (FROZEN / "format-2" / "campaign.json").read_bytes())

    assert set().union(*map(settings_of, Character.objects.all())) == {False}
    sittings = Edit.objects.values_list("before", flat=True)
    assert {before["house_rules"]["convert_availability"] for before in sittings} == {False}
    assert review_status(named("Rebuild")) == "breaks"


@pytest.mark.slow
def test_a_database_of_the_release(db, tmp_path):
    gm = migrated(tmp_path, RULINGS / "database.sql")

    for name in ("Plain", "Wired", "Jacks", "Late raise", "Unfinished", "Solo"):
        assert settings_of(named(name)) == {False}
    assert Campaign.objects.get(name="High caps").house_rule_values.convert_availability
    assert Campaign.objects.get(name="Chrome").rules == {}
    approved = Character.objects.exclude(approved=None)
    assert [each.sheet.legal for each in approved] == [True] * 6
    assert waived(named("Wired")) == {("availability", "Army surplus.")}
    assert waived(named("Jacks")) == {("grade", EARLIER_RULES)}
    assert waived(named("Five")) == waived(named("Late raise")) == {("cap", EARLIER_RULES)}
    assert (named("Plain").notice_to_gm, named("Wired").notice_to_gm) == ("", "")
    assert waived(named("Weak skin")) == {("weak", EARLIER_RULES)}
    assert not named("Unfinished").waivers
    assert named("Five").notice_to_gm.count("Waived: Augmentation +5") == 1
    assert "Five" in gm.open("home").text


@pytest.mark.slow
def test_a_database_of_format_2_waives_only_what_a_ruling_broke(db, tmp_path):
    second_grade = json.dumps(case("both-grades-of-jacks")["build"]["cyberware"])
    gm = migrated(
        tmp_path,
        FROZEN / "format-2" / "database.sql",
        f"""UPDATE characters_character
        SET data = json_set(data, '$.build.cyberware', json('{second_grade}'))
        WHERE json_extract(data, '$.name') = 'Taken back'""",
    )

    runners = Character.objects.filter(data__game="shadowfate")
    assert set().union(*map(settings_of, runners)) == {False}
    assert {review_status(each) for each in runners.filter(data__name="Rebuild")} == {"breaks"}
    jacked = runners.filter(data__name="Taken back").first()
    assert (waived(jacked), jacked.sheet.legal) == ({("grade", EARLIER_RULES)}, True)
    review = gm.open("review", jacked)
    assert "Some rulings have been corrected" in review.text
    review.press("Noted")
    assert fresh(jacked).notice_to_gm == ""
