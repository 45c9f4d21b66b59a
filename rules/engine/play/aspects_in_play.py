"""Every aspect at the table in one shape, and who may see it and invoke it for free."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Literal

from rules.engine.play.actor import AnyActor
from rules.engine.play.aspect_rules import AspectRules
from rules.engine.play.scene import SCENE, Scene
from rules.engine.play.state import FreeInvokes, PlayState, TakenConsequence, TemporaryAspect
from rules.engine.play.table import Table


@dataclass
class AspectInPlay:
    """An aspect of any kind, with all the free invokes that are on it."""

    bearer: str
    """The key of the character or foe that it is on, or `SCENE`."""
    name: str
    """What tells it from the bearer's other aspects, for as long as it lasts."""
    text: str
    kind: Literal["character", "consequence", "situation", "boost", "campaign"]
    zone: str = ""
    slot: str = ""
    harm: TakenConsequence | None = None
    entries: dict[str, TemporaryAspect] = field(default_factory=dict)
    """The temporary aspects that it consists of or that add free invokes to it, by key."""

    @property
    def key(self) -> str:
        return f"{self.bearer}:{self.name}"

    @property
    def free_invokes(self) -> dict[str, FreeInvokes]:
        """Those that are left, by their entry's key. A consequence's own are under ""."""
        held: dict[str, FreeInvokes] = {"": self.harm} if self.harm else {}
        return {key: each for key, each in {**held, **self.entries}.items() if each.free_invokes}

    @property
    def was_put_in_the_open(self) -> bool:
        return any(each.owner_name and not each.adds_to for each in self.entries.values())

    def free_for(self, who: str, *, is_gms: bool, bearer_is_gms: bool) -> dict[str, FreeInvokes]:
        """Return the free invokes that someone of one side may use, their own first."""

        def may_use(invokes: FreeInvokes) -> bool:
            if not invokes.owner_name:
                return self.bearer == SCENE or bearer_is_gms == is_gms
            return invokes.is_gms == is_gms and not (invokes.is_hostile and who == self.bearer)

        usable = (pair for pair in self.free_invokes.items() if may_use(pair[1]))
        return dict(sorted(usable, key=lambda pair: pair[1].owner != who))


def aspects_of(actor: AnyActor) -> list[AspectInPlay]:
    """Return all of someone's aspects, secret or not."""
    texts = (aspect.text for aspect in actor.sheet.aspects)
    return _of_a_person(actor.key, texts, actor.state, actor.playbook.aspect_rules)


def own_aspect_key(bearer: str, text: str) -> str:
    """Return the key of an aspect that is on someone's sheet."""
    return AspectInPlay(bearer, _name("own", text), text, "character").key


def scene_aspects(scene: Scene) -> list[AspectInPlay]:
    """Return the aspects of the scene and of its zones."""
    return _with_temporary(SCENE, {}, scene.aspects)


def campaign_aspects(table: Table) -> list[AspectInPlay]:
    """Return the campaign's aspects, with the free invokes that this scene has put on them."""
    texts = (text for text, _ in table.campaign_aspects.labelled)
    lasting = (AspectInPlay(SCENE, _name("campaign", text), text, "campaign") for text in texts)
    added = {key: entry for key, entry in table.scene.aspects.items() if entry.adds_to}
    return _with_temporary(SCENE, {aspect.name: aspect for aspect in lasting}, added)


def aspects_seen(table: Table, bearer: str, *, is_gm: bool, own: str = "") -> list[AspectInPlay]:
    """Return the aspects on someone or on `SCENE` that a GM may see, or the player of `own`."""
    if bearer == SCENE:
        return [*scene_aspects(table.scene), *campaign_aspects(table)]
    if foe := table.scene.foe(bearer):
        aspects = _of_a_person(bearer, foe.stats.aspects, foe.state, table.playbook.aspect_rules)
    else:
        actor = table.find(bearer)
        aspects = aspects_of(actor) if actor else []
    return [each for each in aspects if is_gm or bearer == own or is_public(table, each)]


def all_aspects_seen(table: Table, who: str) -> Iterator[AspectInPlay]:
    """Yield the aspects that whoever plays someone may see: theirs, the scene's, then others'."""
    is_gm = table.is_gms(who)
    for bearer in dict.fromkeys([who, SCENE, *table.present()]):
        yield from aspects_seen(table, bearer, is_gm=is_gm, own=who)


def find_aspect(table: Table, key: str, *, is_gm: bool, own: str = "") -> AspectInPlay | None:
    seen = aspects_seen(table, key.partition(":")[0], is_gm=is_gm, own=own)
    return next((aspect for aspect in seen if aspect.key == key), None)


def is_public(table: Table, aspect: AspectInPlay) -> bool:
    """Return whether every player may see an aspect."""
    bearer, scene = aspect.bearer, table.scene
    if bearer == SCENE:
        return True
    if not table.is_gms(bearer):
        character = table.characters.find(bearer)
        return bool(character and character.is_open) or aspect.was_put_in_the_open
    if table.is_hidden(bearer) or not (scene.foe(bearer) or bearer in scene.npcs):
        return False
    return aspect.kind != "character" or bool(scene.revealed_of(bearer).among([aspect.text]))


def place_of(table: Table, bearer: str, zone: str = "") -> str:
    """Return the name of whoever or whatever an aspect is on."""
    if bearer != SCENE:
        return table.name(bearer)
    return table.scene.zones[zone].name if zone in table.scene.zones else "the scene"


def _of_a_person(
    bearer: str, texts: Iterable[str], state: PlayState, rules: AspectRules
) -> list[AspectInPlay]:
    lasting = [AspectInPlay(bearer, _name("own", t), t, "character") for t in texts if t.strip()]
    for slot, harm in state.harms.items():
        if not rules.is_dormant(state, slot):
            text = harm.text.strip() or f"{harm.severity} consequence"
            name = _name("harm", slot)
            lasting.append(AspectInPlay(bearer, name, text, "consequence", slot=slot, harm=harm))
    return _with_temporary(bearer, {aspect.name: aspect for aspect in lasting}, state.aspects)


def _with_temporary(
    bearer: str, aspects: dict[str, AspectInPlay], entries: Mapping[str, TemporaryAspect]
) -> list[AspectInPlay]:
    """Add the temporary aspects. Two with the same words in one place are one, unless boosts."""
    for key, entry in entries.items():
        if not entry.adds_to:
            name = _name("boost", key) if entry.is_boost else _name("new", entry.zone, entry.text)
            new = AspectInPlay(
                bearer, name, entry.text, "boost" if entry.is_boost else "situation", entry.zone
            )
            aspects.setdefault(name, new).entries[key] = entry
    for key, entry in entries.items():
        if entry.adds_to in aspects:
            aspects[entry.adds_to].entries[key] = entry
    return list(aspects.values())


def _name(kind: str, *parts: str) -> str:
    # A digest, since the words themselves can be as long as a whole key may be.
    words = "\n".join(parts).casefold().encode(errors="replace")
    return f"{kind}-{blake2s(words, digest_size=6).hexdigest()}"
