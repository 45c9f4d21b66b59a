"""The campaign's aspects at the table, where they are used as the scene's are."""

from collections.abc import Iterator

from rules.engine.play.aspect_offers import invoke_offer, status_of
from rules.engine.play.aspects_in_play import AspectInPlay, campaign_aspects
from rules.engine.play.compel_panels import compel_offer
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene_aspects import InvokeSceneAspect
from rules.engine.play.table import Table


def _item(table: Table, aspect: AspectInPlay, is_gm: bool) -> PanelItem:
    is_free = bool(aspect.free_for("", is_gms=is_gm, bearer_is_gms=False))
    offers = list(invoke_offer(aspect, is_free=is_free, can_pay=True))
    if is_gm:
        offers.append(compel_offer(aspect))
    if key := next(iter(aspect.free_invokes), None):
        title = f"“{aspect.text}”"
        offers.append(InvokeSceneAspect.offer("Use a free invoke", title=title, key=key))
    kind = dict(table.campaign_aspects.labelled)[aspect.text]
    status = ", ".join(filter(None, (kind, status_of(aspect, table.playbook.aspect_rules))))
    return PanelItem(aspect.text, tuple(offers), status=status)


def _panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    if items := tuple(_item(table, aspect, is_gm) for aspect in campaign_aspects(table)):
        yield Panel("campaign", "Campaign aspects", items)


CAMPAIGN_ASPECTS = Subsystem(scene_panels=_panels)
