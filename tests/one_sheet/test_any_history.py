"""Whatever happens to a character, in any order, every surface agrees with a simple model."""

from dataclasses import replace
from itertools import count
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.db import transaction
from django.urls import reverse
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from campaigns.models import Campaign
from characters import milestones
from characters.edits import edit_character, next_reversible_edit, reverse_edit
from characters.models import Character
from rules.engine.operations import Add, Remove, Set
from tests.group import Group
from tests.one_sheet import doing
from tests.one_sheet.model import Model
from tests.one_sheet.surfaces import Surfaces, thing

pytestmark = pytest.mark.slow

ANY = st.integers(0, 5)


def one_of(names, place):
    return sorted(names)[place % len(names)]


class History(RuleBasedStateMachine):
    """One approved character, its player and its GM. A subclass fills in what a game has."""

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        cache.clear()
        self.group = Group(self.game)
        self.player, self.gm = self.group.owner, self.group.gm
        self.id = self.group.approved(self.case).id
        self.player.client.post(reverse("share", args=[self.id]))
        self.model = Model(self.refresh, self.cash)
        self.model.approve()
        self.numbers = count(1)
        self.moves = []
        """For each move that can be undone, the thing that it concerns and the model's undo."""
        self.last_edit = None
        self.steps_here = 0
        self.free_slots = 3

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @property
    def character(self):
        return Character.objects.get(pk=self.id)

    @property
    def surfaces(self):
        return Surfaces(self.player, self.character, self.skill, self.track)

    @invariant()
    def every_surface_agrees(self):
        model = self.model
        expected = {
            "refresh": model.refresh,
            "fate_points": model.fate_points,
            "cash": model.cash,
            "rank": self.rank_of(model.current),
            "wounds": len(model.wounds),
            "things": model.current.things,
            "unspent": len(model.unspent),
        }
        for surface, facts in self.surfaces.all().items():
            assert facts == {name: expected[name] for name in facts}, surface
        draft = {"things": model.draft.things, "rank": self.rank_of(model.draft)}
        assert self.surfaces.draft() == draft

    @invariant()
    def count_the_step(self):
        self.steps_here += 1

    def has_settled_in(self):
        """Leaving ends every approval, so too much of it would leave little to test."""
        return self.steps_here > 10

    @invariant()
    def the_review_agrees(self):
        character = self.character
        assert bool(character.approved) == bool(self.model.approvals)
        assert bool(character.open_submission) == self.model.is_submitted
        assert (character.proposal is not None) == self.model.has_a_proposal
        assert character.sheet.blocking == character.draft_sheet.blocking == []

    # The wizard

    def edit(self, *operations):
        edit_character(user=self.player.user, character_id=self.id, operations=operations)

    def gear(self):
        items = self.character.draft.as_it_stands()["build"]["gear"]
        return {item["name"]: item["id"] for item in items}

    @precondition(lambda self: self.free_slots)
    @rule()
    def add_gear(self):
        self.free_slots -= 1
        name = thing(next(self.numbers))
        item = self.own_gear | {"id": name.lower(), "name": name}
        self.edit(Add(path=("build", "gear"), item=item))
        self.model.edit(self.model.draft.having(name))
        self.last_edit = name, lambda draft: draft.without(name)

    @precondition(lambda self: self.gear())
    @rule(place=ANY)
    def remove_gear(self, place):
        name = one_of(self.gear(), place)
        self.edit(Remove(path=("build", "gear", self.gear()[name])))
        self.model.edit(self.model.draft.without(name))
        self.last_edit = name, lambda draft: draft.having(name)
        if name in dict(self.moves):
            self.moves.clear()

    @precondition(lambda self: self.last_edit)
    @rule()
    def undo_in_the_wizard(self):
        edit = next_reversible_edit(self.character, "undo")
        reverse_edit(user=self.player.user, character_id=self.id, edit_id=edit.pk, offer="undo")
        self.model.edit(self.last_edit[1](self.model.draft))
        self.last_edit = None

    @precondition(lambda self: self.model.has_a_proposal and not self.model.is_submitted)
    @rule()
    def discard(self):
        self.player.open("review", self.id).press("Discard my changes")
        self.model.edit(self.model.current)
        self.last_edit = None

    @precondition(lambda self: len(self.model.milestones) < 3)
    @rule()
    def award_a_milestone(self):
        giver = self.gm if self.model.is_in_campaign else self.player
        kinds = [self.milestone]
        milestones.award(user=giver.user, character_id=self.id, kinds=kinds, note="", token=uuid4())
        self.model.milestones[next(self.numbers)] = self.model.is_in_campaign

    @precondition(lambda self: self.model.unspent)
    @rule()
    def spend_milestones(self):
        was = self.model.draft
        now = replace(was, spent=was.spent + self.model.unspent)
        milestones.start_advance(user=self.player.user, character_id=self.id)
        self.edit(*self.ranks(self.rank_of(was), self.rank_of(now)))
        self.model.edit(now)
        self.last_edit = None

    # Play

    def keep_move(self, undoing, name=""):
        self.moves.append((name, undoing))
        if self.last_edit and self.last_edit[0] == name:
            self.last_edit = None

    def change(self, attribute, value):
        was = getattr(self.model, attribute)
        setattr(self.model, attribute, value)
        self.keep_move(lambda: setattr(self.model, attribute, was))

    @precondition(lambda self: self.can_gain())
    @rule()
    def gain_something(self):
        name = thing(next(self.numbers))
        self.gain(name)
        self.model.gain(name)
        self.keep_move(lambda: self.model.lose(name), name)

    @rule(by=st.sampled_from([-1, 1]))
    def spend_or_gain_a_fate_point(self, by):
        by = by if self.model.fate_points else 1
        doing.send_move(self.player, self.character, {"move": "fate points", "by": by})
        self.change("counted_fate_points", self.model.fate_points + by)

    @precondition(lambda self: len(self.model.wounds) < 3)
    @rule()
    def mark_a_box(self):
        box = min({1, 2, 3} - self.model.wounds)
        doing.mark(self.player, self.character, self.track, box)
        self.change("wounds", self.model.wounds | {box})

    @precondition(lambda self: self.moves)
    @rule()
    def undo_a_move(self):
        character = self.character
        entry = character.log_entries.filter(state="stands").latest("pk")
        assert doing.undo(self.gm if character.campaign else self.player, character, entry.pk)
        name, undoing = self.moves.pop()
        undoing()
        if self.last_edit and self.last_edit[0] == name:
            self.last_edit = None

    # The campaign

    @precondition(lambda self: self.model.is_in_campaign)
    @rule(bonus=st.integers(0, 2))
    def change_the_rules(self, bonus):
        doing.set_rules(self.group, starting_refresh=self.usual_starting_refresh + bonus)
        self.model.campaign_bonus = bonus

    def can_submit(self):
        model = self.model
        has_news = model.has_a_proposal or not model.approvals
        return model.is_in_campaign and has_news and not model.is_submitted

    @precondition(can_submit)
    @rule()
    def submit(self):
        self.group.submit(self.character)
        self.model.is_submitted = True

    @precondition(lambda self: self.model.is_submitted or self.can_submit())
    @rule()
    def approve(self):
        if not self.model.is_submitted:
            self.submit()
        self.group.decide(self.character)
        self.model.approve()

    @precondition(lambda self: self.model.is_submitted)
    @rule(by_the_gm=st.booleans())
    def send_back_or_withdraw(self, by_the_gm):
        if by_the_gm:
            self.group.decide(self.character, "Request changes", note="Not yet.")
        else:
            self.player.open("review", self.id).press("Withdraw it")
        self.model.is_submitted = False

    @precondition(lambda self: self.model.approvals and not self.model.is_submitted)
    @rule()
    def take_the_approval_back(self):
        doing.take_back(self.group, self.character)
        self.model.take_back()

    @precondition(lambda self: self.model.is_in_campaign and self.has_settled_in())
    @rule()
    def leave(self):
        self.steps_here = 0
        self.player.open("review", self.id).press("Take out of the campaign")
        self.model.leave()
        self.moves.clear()

    @precondition(lambda self: not self.model.is_in_campaign)
    @rule(is_approved=st.booleans())
    def come_back(self, is_approved):
        self.player.open("campaign", self.group.campaign).press("Bring", character=self.id)
        self.model.is_in_campaign = True
        self.moves.clear()
        if is_approved:
            self.approve()

    # Moving

    @precondition(has_settled_in)
    @rule(by_pdf=st.booleans())
    def move_by_file(self, by_pdf):
        self.steps_here = 0
        old = self.character
        content = doing.download(self.player, "pdf" if by_pdf else "download", old)
        if by_pdf:
            on_paper = {"cash": self.model.cash, "things": self.model.current.things}
            assert self.surfaces.pdf(content) == on_paper
        old.delete()
        doing.upload(self.player, content)
        self.id = Character.objects.get().id
        self.model.move_by_file()
        self.moves, self.last_edit = [], None

    @precondition(lambda self: self.model.is_in_campaign)
    @rule()
    def move_the_campaign(self):
        content = doing.download(self.gm, "download-campaign", self.group.campaign)
        self.character.delete()
        self.group.campaign.delete()
        doing.upload(self.gm, content, "upload-campaign")
        self.group.campaign = Campaign.objects.get()
        for name, person in (("alice", self.player), ("bob", self.group.fellow)):
            doing.claim(person, self.group.campaign, name)
        self.id = Character.objects.get().id
        self.last_edit = None


class ShadowFateHistory(History):
    game, case, refresh, usual_starting_refresh, cash = "shadowfate", "human-decker", 3, 4, 5000
    skill, track, milestone = "Athletics", "Stun", "significant"
    own_gear = {"price": 0, "availability": 0}

    def rank_of(self, choices):
        return len(choices.spent)

    def ranks(self, was, now):
        return [Set(path=("build", "bought", "Athletics"), old=was or None, new=now)]

    def can_gain(self):
        return True

    def gain(self, name):
        doing.play(
            self.player, self.character, "Buy something not listed", called=name, is_free="1"
        )

    @precondition(lambda self: self.model.current.things)
    @rule(place=ANY)
    def lose_something(self, place):
        name = one_of(self.model.current.things, place)
        doing.lose(self.player, self.character, name)
        self.model.lose(name)
        self.keep_move(lambda: self.model.gain(name), name)

    @rule(amount=st.integers(1, 40_000))
    def earn_or_spend(self, amount):
        is_spent = amount <= self.model.cash
        doing.play(
            self.player, self.character, "Spend cash" if is_spent else "Add cash", amount=amount
        )
        self.change("cash", self.model.cash + (-amount if is_spent else amount))


class SoccHistory(History):
    game, case, refresh, usual_starting_refresh, cash = "socc", "socc-sorcerer", 5, 10, None
    skill, track, milestone = "Might", "Stress", "session"
    own_gear = {"kind": "weapon", "skill": "Guns", "damage": 1}

    def rank_of(self, choices):
        """Each milestone swaps Art for Might, or back."""
        return len(choices.spent) % 2

    def ranks(self, was, now):
        return [
            Set(path=("build", "skills", "Might"), old=was or None, new=now or None),
            Set(path=("build", "skills", "Art"), old=1 - was or None, new=1 - now or None),
        ]

    def blanks(self):
        actor = self.character.actor
        panels = (panel for panel in actor.panels() if panel.key == "blanks")
        return [
            offer.label for panel in panels for offer in panel.offers if "aspect" in offer.label
        ]

    def can_gain(self):
        return self.blanks()

    def gain(self, name):
        doing.play(self.player, self.character, self.blanks()[0], text=name)


@pytest.mark.usefixtures("db", "pango")
@pytest.mark.parametrize("history", [ShadowFateHistory, SoccHistory])
def test_every_surface_agrees_with_the_model(history):
    # Shrinking would replay hundreds of histories. The steps of the one that failed are printed.
    few = settings(max_examples=5, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(history, settings=few)
