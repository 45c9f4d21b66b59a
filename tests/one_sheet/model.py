"""What the design says of one character, in the plainest terms. It uses none of the product."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Choices:
    things: frozenset = frozenset()
    spent: tuple = ()
    """The numbers of the milestones that it has spent."""

    def having(self, *names):
        return replace(self, things=self.things | set(names))

    def without(self, *names):
        return replace(self, things=self.things - set(names))


@dataclass
class Model:
    starting_refresh: int
    cash: int | None
    current: Choices = Choices()
    draft: Choices = Choices()
    approvals: list = field(default_factory=list)
    """The choices before and after each approval that stands."""
    is_in_campaign: bool = True
    is_submitted: bool = False
    campaign_bonus: int = 0
    own_bonus: int = 0
    """What each set of house rules adds to refresh."""
    counted_fate_points: int | None = None
    wounds: frozenset = frozenset()
    milestones: dict = field(default_factory=dict)
    """By number, whether the campaign's GM awarded it."""

    @property
    def refresh(self):
        bonus = self.campaign_bonus if self.is_in_campaign else self.own_bonus
        return self.starting_refresh + bonus

    @property
    def fate_points(self):
        return self.refresh if self.counted_fate_points is None else self.counted_fate_points

    @property
    def unspent(self):
        usable = (n for n, is_gms in self.milestones.items() if is_gms or not self.is_in_campaign)
        return tuple(number for number in usable if number not in self.draft.spent)

    @property
    def has_a_proposal(self):
        return self.draft != self.current

    def edit(self, draft):
        if draft != self.draft:
            self.draft, self.is_submitted = draft, False
        if not self.approvals:
            self.current = draft

    def gain(self, name):
        self.current, self.draft = self.current.having(name), self.draft.having(name)

    def lose(self, name):
        self.current, self.draft = self.current.without(name), self.draft.without(name)

    def approve(self):
        self.approvals.append((self.current, self.draft))
        self.current, self.is_submitted = self.draft, False

    def take_back(self):
        before, after = self.approvals.pop()
        added, removed = after.things - before.things, before.things - after.things
        earlier = replace(self.current.without(*added).having(*removed), spent=before.spent)
        self.current = earlier if self.approvals else self.draft

    def leave(self):
        if self.is_in_campaign:
            self.own_bonus = self.campaign_bonus
        self.current, self.approvals = self.draft, []
        self.is_in_campaign = self.is_submitted = False

    def move_by_file(self):
        self.milestones = dict.fromkeys([*self.draft.spent, *self.unspent], False)
        self.leave()
