"""The scene's hosts, on the table and on the Fight tab."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from rules.engine.play import host_moves
from rules.engine.play.hosts import Host, HostRules, HostStats
from rules.engine.play.intruding import intruder_names
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, switch, text, ticks
from rules.engine.play.playbook import Subsystem
from rules.engine.play.table import Table
from rules.engine.wording import capitalized, join_and


def aimed_at_intruder(table: Table, host: Host, offer: Offer) -> Iterator[Offer]:
    """Yield an offer that asks `who` it is for, unless only one is in the host, or nobody."""
    names = intruder_names(table, host)
    first = next(iter(names), "")
    if len(names) == 1:
        yield replace(offer, move={**offer.move, "who": first})
    elif names:
        asked = Input("who", "Hacker", "one of", tuple(names.items()), first)
        yield replace(offer, inputs=(asked, *offer.inputs))


def _stats_inputs(rules: HostRules, stats: HostStats) -> Iterator[Input]:
    ratings = {str(rating): label for rating, label in rules.ratings.items()}
    yield text("called", "Name", stats.name, required=True)
    yield choice("rating", capitalized(rules.rating_word), ratings, str(stats.rating))
    if rules.kinds:
        yield choice("kind", "Kind", rules.kinds, stats.kind)


def _yes_or_no(field: str, names: Iterable[str], chosen: Container[str], yes: str) -> list[Input]:
    """Return a choice for each name. Ticks would open empty, whatever had been chosen."""
    return [
        choice(f"{field}[]", name, {"": "No", name: yes}, name if name in chosen else "")
        for name in names
    ]


def _add_offer(rules: HostRules) -> Offer:
    usual = HostStats(name=f"The {rules.noun}", rating=rules.usual_rating)
    described = {name: f"{name}: {words}" for name, words in rules.countermeasures.items()}
    return host_moves.AddHost.offer(
        f"Add a {rules.noun}",
        *_stats_inputs(rules, usual),
        ticks("countermeasures", "Countermeasures", described),
        switch("is_hidden", "The players have not found it yet"),
        note="The players see only its name, until something fires or you reveal more.",
    )


def _reveal_offer(rules: HostRules, key: str, host: Host) -> Offer:
    state = host.state
    if host.is_hidden:
        return host_moves.UnhideHost.offer("Reveal it", title=host.stats.name, key=key)
    return host_moves.RevealHost.offer(
        "Reveal more",
        switch("shows_rating", f"They see its {rules.rating_word}", on=state.shows_rating),
        switch("shows_stress", "They see its stress", on=state.shows_stress),
        *_yes_or_no("known", host.stats.countermeasures, state.known, "They know"),
        None if state.intruders else switch("is_hidden", "Hide it altogether", rare=True),
        title=f"What the players see of {host.stats.name}",
        key=key,
    )


def _gm_offers(table: Table, key: str, host: Host) -> Iterator[Offer]:
    rules, stats = table.playbook.hosts, host.stats

    def offer(move: type[Move], label: str, *inputs: Input) -> Offer:
        return move.offer(label, *inputs, title=stats.name, key=key)

    yield from rules.offers(table, key)
    yield _reveal_offer(rules, key, host)
    has = _yes_or_no("countermeasures", rules.countermeasures, stats.countermeasures, "Yes")
    yield offer(host_moves.ChangeHost, "Change it", *_stats_inputs(rules, stats), *has)
    yield from aimed_at_intruder(table, host, offer(host_moves.RemoveIntruder, "Let a hacker out"))
    yield offer(host_moves.RemoveHost, "Remove")


def _status(host: Host) -> str:
    if host.state.is_crashed:
        return "Crashed"
    if host.is_hidden:
        return "Hidden"
    return "On alert" if host.state.is_on_alert else ""


def _gm_item(table: Table, key: str, host: Host) -> PanelItem:
    rules, state = table.playbook.hosts, host.state
    lines = [host_moves.describe_host(rules, host, is_gm=True)]
    for who, name in intruder_names(table, host).items():
        lines.append(f"{name}: {rules.describe_intruder(state.intruders[who])}.")
    shown = {f"its {rules.rating_word}": state.shows_rating, "its stress": state.shows_stress}
    if seen := [*(what for what in shown if shown[what]), *host.known_countermeasures]:
        lines.append(f"The players know {join_and(seen)}.")
    offers = tuple(_gm_offers(table, key, host))
    return PanelItem(host.stats.name, offers, text="\n".join(lines), status=_status(host))


def _players_item(rules: HostRules, host: Host) -> PanelItem:
    known = host_moves.describe_host(rules, host, is_gm=False)
    return PanelItem(host.stats.name, text=known, status=_status(host))


def _panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    rules, hosts = table.playbook.hosts, table.scene.hosts
    title = f"{capitalized(rules.noun)}s"
    if is_gm:
        items = tuple(_gm_item(table, key, host) for key, host in hosts.items())
        yield Panel("hosts", title, items, (_add_offer(rules),))
    elif found := [host for host in hosts.values() if not host.is_hidden]:
        yield Panel("hosts", title, tuple(_players_item(rules, host) for host in found))


HOSTS = Subsystem(
    scene_moves=(
        host_moves.AddHost,
        host_moves.ChangeHost,
        host_moves.UnhideHost,
        host_moves.RevealHost,
        host_moves.RemoveHost,
        host_moves.RemoveIntruder,
    ),
    scene_panels=_panels,
)
