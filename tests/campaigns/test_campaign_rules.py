"""House rules, bans and homebrew."""

import pytest

from campaigns.homebrew.games import homebrew_forms
from campaigns.models import Campaign
from party.review.status import review_status
from rules.engine.ruleset import RuleSet
from rules.games import GAMES, evaluate_under
from tests.characters.wizard.pages import Tab
from tests.group import Group, fresh
from tests.support import document_of, errors, option, options, take


def set_rules(group, **values):
    return group.gm.open("house-rules", group.campaign).press("Save house rules", **values)


def effect(target, amount, when="", row=0):
    return {
        f"effects-{row}-target": target,
        f"effects-{row}-amount": amount,
        f"effects-{row}-when": when,
    }


def edit_homebrew(group, position=0):
    brew = Campaign.objects.get().ruleset.homebrew[position]
    return group.gm.open("homebrew", group.campaign, brew.kind, brew.fields["slug"])


def test_house_rules_reach_a_wizard_at_once_and_are_not_the_players_to_change(group):
    group.keep_printed_availability()
    character = group.add("wired-samurai")
    assert not character.sheet.legal

    preview = set_rules(group, convert_availability="on", starting_refresh=6)
    assert "This would change 1 sheet." in preview.text
    preview.press("Make the change")

    assert (fresh(character).sheet.legal, fresh(character).sheet.refresh.value) == (True, 4)
    tab = Tab(group.owner.client, character, "house-rules")
    assert "Starting refresh: 6" in tab.text
    cheat = {"text:house_rules/skill_cap": "9", "was:house_rules/skill_cap": "4"}
    assert group.owner.client.post(tab.url, cheat).status_code == 422


def test_a_change_first_shows_what_it_would_break(group):
    group.add("elf-mage")
    group.add("human-face", owner=group.fellow)

    preview = set_rules(group, starting_refresh=3)

    assert "would change 2 sheets and break 1 sheet" in preview.text
    assert "Zoë Ashgrove" in preview.text
    assert "Refresh is 0" in preview.text
    assert Campaign.objects.get().rules == {}

    preview.press("Make the change")
    assert Campaign.objects.get().ruleset.house_rules["starting_refresh"] == 3


def test_an_approved_sheet_that_is_let_stand_takes_the_new_numbers_and_shows_a_waiver(group):
    character = group.approved("elf-mage")
    preview = set_rules(group, starting_refresh=3)
    assert "an answer is missing" in preview.press("Make the change").text

    preview.press("Make the change", **{f"answer:{character.pk}": "stand"})

    character = fresh(character)
    assert (review_status(character), character.sheet.refresh.value) == ("approved", 0)
    assert character.sheet.legal
    assert "The GM let it stand" in group.owner.open("sheet", character).text


def test_a_rebuild_is_asked_for_and_the_sheet_is_played_meanwhile(group):
    character = group.approved()

    group.ban("Ares Alpha").press("Make the change", **{f"answer:{character.pk}": "rebuild"})

    assert (review_status(fresh(character)), fresh(character).sheet.legal) == ("breaks", False)
    tab = Tab(group.owner.client, character, "gear")
    assert "Ares Alpha is banned in this campaign" in tab.text
    tab.press("Remove Ares Alpha")
    group.submit(character)
    group.decide(character)
    assert review_status(fresh(character)) == "approved"


def test_a_sheet_that_changes_during_the_preview_is_shown_before_it_breaks(group):
    group.add()
    preview = group.ban("Ares Alpha")
    group.add(owner=group.fellow)

    assert "would break 2 sheets" in preview.press("Make the change").text


def test_a_submission_that_a_change_breaks_goes_back(group):
    character = group.add()
    group.submit(character)
    reading = group.gm.open("review", character)

    group.ban("Troll").press("Make the change")

    assert "rules changed, and it broke them" in reading.press("Approve").text


def test_two_gms_do_not_overwrite_each_others_house_rules_unawares(group):
    stale = group.gm.open("house-rules", group.campaign)
    set_rules(group, skill_cap=5)

    refused = stale.press("Save house rules", max_stunts=6)

    assert "Skill cap: “5”" in refused.text
    assert Campaign.objects.get().ruleset.house_rules["skill_cap"] == 5


def test_a_ban_flags_and_dims_but_never_removes_and_can_be_lifted(group):
    character = group.add()
    group.ban("Ares Alpha").press("Make the change")
    group.ban("Sap")

    assert errors(fresh(character).sheet) == ["banned/weapon/ares-alpha"]
    assert fresh(character).data == character.data
    assert "Sap is banned" in Tab(group.owner.client, character, "gear").press("Add Sap").text
    assert len(fresh(character).document.build.gear) == 7

    group.gm.open("bans", group.campaign).press("Allow Ares Alpha")
    assert fresh(character).sheet.legal


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("troll-samurai", "metatype/troll archetype/street-samurai priority/b skill/firearms"),
        ("troll-samurai", "lifestyle/low armor/helmet cyberware/image-link keyword/forbidden"),
        ("elf-mage", "spell/heal mentor/snake granted_stunt/spell-defense spell_keyword/sustained"),
        ("dwarf-rigger", "console/maersk-spider vehicle/gmc-bulldog vehicle/mct-fly-spy"),
        ("dwarf-rigger", "autosoft/targeting vehicle_group/walker"),
        ("human-decker", "cyberdeck/sony-ciy-720"),
        ("ork-adept", "power/mystic-armor"),
        (
            "socc-sorcerer",
            "race/elf skill/sorcery stunt/talisman lore/mind improvement/mana-battery",
        ),
        ("socc-chromed-troll", "grade/omegaware size/large"),
        ("socc-technomancer", "advance/skilled skill/leadership"),
    ],
)
def test_any_kind_of_entry_can_be_banned(name, keys):
    for key in keys.split():
        sheet = evaluate_under(document_of(name), RuleSet(bans=[key]))

        assert set(errors(sheet)) == {f"banned/{key}"}


def test_a_ban_dims_what_would_bring_the_entry_in():
    bans = ["stunt/quick-draw", "skill/guns", "race/elf", "improvement/armed"]
    sheet = evaluate_under(GAMES["socc"].new_document(), RuleSet(bans=bans))

    assert option(sheet, "stunt", "Snap Shot").remedy is None
    assert option(sheet, "pyramid", "Guns", "build/skills/5/0").reasons
    assert option(sheet, "tag", "Elf", "build/phases/0/aspects/0").reasons
    assert "Armed is banned" in option(sheet, "sample", "Arm gun").why_not


def test_homebrew_has_the_powers_of_a_built_in_entry(group):
    character = group.add()
    effects = (
        effect("skill:Reaction", 1)
        | effect("stat:armor", 1, row=1)
        | effect("skill:Stealth", 2, "in rain", 2)
    )
    group.brew("cyberware", name="Eel Nerves", text="Twitchy.", **effects)

    Tab(group.owner.client, character, "cyberware").press("Add Eel Nerves")

    sheet = fresh(character).sheet
    assert sheet.details.ratings["Reaction"].arithmetic == "3 bought + 1 Eel Nerves"
    assert (sheet.values["armor"], sheet.budget["augmentation"].spent, sheet.legal) == (
        8,
        1.5,
        True,
    )
    assert "+2 in rain (Eel Nerves)" in group.gm.open("sheet", character).text


def test_changed_homebrew_reaches_an_approved_sheet_and_a_rename_keeps_picks(group):
    group.brew("armor", name="Duster", text="Swishes.", armor=5, price=2)
    character = group.approved(gear=["Duster"])

    edit_homebrew(group).press("Save", name="Long Coat", armor=1).press("Make the change")

    character = fresh(character)
    assert (character.approved.sheet.values["armor"], character.sheet.values["armor"]) == (7, 3)
    assert character.sheet.section["gear"].rows[0].name == "Long Coat"


def test_withdrawn_homebrew_is_flagged_and_keeps_its_numbers(group):
    group.brew("armor", name="Duster", text="Swishes.", armor=5, price=2)
    character = group.add(gear=["Duster"])

    group.gm.open("campaign-rules", group.campaign).press("Withdraw Duster").press(
        "Make the change"
    )

    sheet = fresh(character).sheet
    assert (sheet.blocking[0].message[:31], sheet.values["armor"]) == (
        "Duster was withdrawn by the GM.",
        7,
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": "KATANA"}, "taken, by Katana"),
        ({"name": "?!"}, "needs a letter"),
        ({"text": "Careful wording.\x0bAnd more."}, "invisible control character"),
        (effect("", 2), "Choose what it changes"),
        ({"price": "lots"}, "whole number"),
        (effect("skill:Body", ""), "Say by how much"),
        (effect("stat:armor", 1, "at night"), "Only a skill"),
    ],
)
def test_bad_homebrew_is_refused_beside_the_field_and_keeps_what_was_typed(group, typed, message):
    refused = group.brew("armor", **{"name": "Duster", "text": "Careful wording."} | typed)

    assert (refused.status, Campaign.objects.get().rules) == (422, {})
    assert message in refused.text
    assert "Careful wording." in refused.text


NEEDED = {
    "skill": "Athletics",
    "type": "Gun",
    "advantage": "Luck.",
    "disadvantage": "Pride.",
    "body_part": "Arm",
    "invoke": "Hide.",
    "compel": "Be overlooked.",
}
PICKERS = {
    "cyberware": "implant",
    "sample_device": "sample",
    "stunt": "stunt",
    "spell": "spell",
    "power": "power",
    "metatype": "metatype",
    "race": "tag",
}
ABOUT = {
    "mentor": "0",
    "improvement": "build/gadgets/0",
    "lore": "build/lores/Gizmo",
    "race": "race",
}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "kind"), [(game, kind) for game in GAMES for kind in homebrew_forms(game)]
)
def test_each_kind_of_homebrew_is_made_saved_again_unchanged_and_offered(game, kind):
    group = Group(game)
    group.brew(kind, name="Gizmo", text="Does a thing.", **NEEDED)
    made = Campaign.objects.get().rules

    edit_homebrew(group).press("Save")

    assert Campaign.objects.get().rules == made
    sheet = fresh(group.add("elf-mage" if game == "shadowfate" else "socc-sorcerer")).sheet
    offered = options(
        sheet, PICKERS.get(kind, kind if kind in ABOUT else "gear"), ABOUT.get(kind, "")
    )
    chosen = next(o for o in offered if o.entry and o.entry.name == "Gizmo")
    assert "Gizmo" in str(take(sheet, chosen).document.build)


@pytest.mark.django_db
def test_a_homebrew_stunt_can_need_others_and_give_what_the_books_stunts_give():
    group = Group("socc")
    grants = {"consequence__severity": "severe", "reserve__name": "Grit", "companions__chosen": 2}
    group.brew("stunt", name="Alpha", text="A.", skill="Guns", needs_stunt="Quick Draw", **grants)
    group.brew("stunt", name="Beta", text="B.", skill="Guns", needs_stunt="Alpha")
    sheet = fresh(group.add("socc-sorcerer", stunts=["Alpha"], gadgets=[])).sheet

    assert errors(sheet) == ["prerequisite/unmet"]
    assert ([slot.absorbs for slot in sheet.consequences], sheet.tracks[1].label) == (
        [2, 4, 6, 6],
        "Grit",
    )
    assert options(sheet, "companion")[0].label == "New companion: Alpha"

    edit_homebrew(group).press("Save", needs_stunt="Beta")
    assert option(fresh(group.add("socc-sorcerer")).sheet, "stunt", "Alpha").remedy is None


@pytest.mark.parametrize("answer", ["stand", "rebuild"])
def test_lifting_a_ban_ends_what_it_called_for(group, answer):
    character = group.approved()
    group.ban("Ares Alpha").press("Make the change", **{f"answer:{character.pk}": answer})

    group.gm.open("bans", group.campaign).press("Allow Ares Alpha")

    assert (review_status(fresh(character)), fresh(character).sheet.waivers) == ("approved", ())
    assert "would break 1 sheet" in group.ban("Ares Alpha").text


def test_a_gm_can_let_a_sheet_stand_after_asking_for_a_rebuild(group):
    character = group.approved()
    group.ban("Ares Alpha").press("Make the change", **{f"answer:{character.pk}": "rebuild"})

    group.gm.open("review", character).press("Let it stand")

    assert (review_status(fresh(character)), fresh(character).sheet.legal) == ("approved", True)


def test_a_ban_made_while_a_character_was_deleted_is_not_escaped(group):
    character = group.approved()
    deleted = group.owner.open("characters").press("Delete Brickhouse")
    group.ban("Ares Alpha")

    deleted.press("Undo")

    assert review_status(fresh(character)) == "breaks"


def test_a_submission_is_read_and_approved_under_todays_rules(group):
    character = group.add()
    group.submit(character)
    assert "No sheet changes" in set_rules(group, max_stunts=6).text

    set_rules(group, starting_refresh=6).press("Make the change")

    assert "Refresh 4" in group.gm.open("review", character).text
    group.decide(character)
    assert (review_status(fresh(character)), fresh(character).sheet.refresh.value) == (
        "approved",
        4,
    )


def test_a_homebrew_stunt_can_ask_for_a_skill_to_raise(group):
    subject = {"subject__label": "Skill", "subject__any_skill": "on"}
    raising = effect("skill:$subject", 1)
    assert (
        "Say what to ask"
        in group.brew("stunt", name="Knack", text="+1.", skill="Body", **raising).text
    )
    group.brew("stunt", name="Knack", text="+1.", skill="Body", **subject, **raising)
    character = group.add(stunts=["Knack"])
    assert not fresh(character).sheet.legal

    Tab(group.owner.client, character, "aspects").press("Stealth")

    assert fresh(character).sheet.values["ratings"]["Stealth"] == 1


def test_ready_made_cyberware_can_be_banned_after_it_is_taken():
    sheet = evaluate_under(GAMES["socc"].new_document(), RuleSet())
    armed = take(sheet, option(sheet, "sample", "Arm gun").remedy).document

    banned = evaluate_under(armed, RuleSet(bans=["sample_device/arm-gun"]))

    assert errors(banned) == ["banned/sample_device/arm-gun"]


def test_two_gms_do_not_overwrite_each_others_homebrew_unawares(group):
    group.brew("armor", name="Duster", text="Swishes.", armor=2)
    stale = edit_homebrew(group)
    edit_homebrew(group).press("Save", armor=3)

    refused = stale.press("Save", armor=4)
    assert "changed while you were editing" in refused.text
    assert Campaign.objects.get().ruleset.homebrew[0].fields["armor"] == 3

    refused.press("Save")
    assert Campaign.objects.get().ruleset.homebrew[0].fields["armor"] == 4
