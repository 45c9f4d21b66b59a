"""What a spell's real targets cost: their number, their size and their technology."""

from collections.abc import Sequence

from rules.engine.play.actor import AnyActor
from rules.engine.play.targets import Target
from rules.socc.derived import Hero
from rules.socc.play.augmentations import SpellOptions
from rules.socc.play.devices import all_devices, gauge_key
from rules.socc.play.sizes import size_of, steps_above
from rules.socc.play.state import HeroContext
from rules.socc.sheet import USUAL_SIZE


def is_technological_target(actor: AnyActor, part: str = "") -> bool:
    """Return whether a hero, a foe or a thing of theirs is harder to reach with a spell."""
    if not isinstance(actor.details, Hero):
        return bool(actor.details.is_machine)
    if part:
        devices = all_devices(actor).items()
        return any(gauge_key(key) == part and each.kind == "gadget" for key, each in devices)
    workshop = actor.details.workshop
    return bool(workshop.has_cyberware and workshop.grade and workshop.grade.is_technological)


def fitted_to(
    options: SpellOptions,
    context: HeroContext,
    targets: Sequence[Target],
    *,
    is_on_me: bool,
    prices_size: bool,
) -> SpellOptions:
    """Return the caster's options, raised to what the targets' own sheets call for."""
    aimed = [(context.table.actor(target.who), target.part) for target in targets]
    everyone = [*aimed, *([(context.actor, "")] if is_on_me else [])]
    catalogue = context.table.catalogue
    sizes = [steps_above(catalogue, size_of(*each), USUAL_SIZE) for each in aimed]
    is_technological = any(is_technological_target(*each) for each in everyone)
    return options.model_copy(
        update={
            "target_count": max(options.target_count, 0 if options.are_zones else len(everyone)),
            "size": max([options.size, *([] if prices_size or options.are_zones else sizes)]),
            "is_technological": options.is_technological or is_technological,
        }
    )
