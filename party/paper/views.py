"""The pages from which a GM prints. Each shows its choices, or with `as` in the query prints."""

from collections.abc import Callable, Iterator
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.models import Campaign, Membership
from campaigns.views import campaign_page
from characters.printing.delivery import deliver_printout
from characters.printing.options import PAPERS, PrintOptions
from characters.printing.printouts import Printout
from common.http import refusal_as_message
from party.paper.booklet import MAX_STAT_BLOCKS, booklet_printout
from party.paper.foe_cards import MAX_CARDS, at_the_table, cards_printout, paper_foes, prepared_foes
from party.paper.handouts import MAX_HANDOUTS_AT_ONCE, handouts_printout
from party.paper.screen import screen_printout
from play.foes.listing import KEPT, FoeRow, rows_by_group
from play.roster import TableRoster
from rules.engine.paper_stats import PaperStats
from rules.engine.play.scene import Foe
from rules.engine.refused import Refused
from rules.engine.runs import PreparedRun

_GROUP_SIZES = [str(size) for size in range(1, 11)]


@require_safe
@never_cache
def print_screen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)

    def make(options: PrintOptions) -> Printout:
        party = [character.actor.sheet for character in TableRoster(membership.campaign).party]
        return screen_printout(membership.campaign, party, options)

    return _answer(request, membership, make, "party/paper/print_screen.html")


@require_safe
@never_cache
def print_foes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    campaign, roster = membership.campaign, TableRoster(membership.campaign)
    groups = rows_by_group(campaign, "")
    sources, ticked = request.GET.getlist("from"), set(request.GET.getlist("foe"))
    size = request.GET.get("size", "")

    def chosen() -> Iterator[PaperStats]:
        foes = paper_foes(campaign)
        if "scene" in sources:
            yield from at_the_table(foes, roster.table)
        for row in (row for rows in groups.values() for row in rows):
            if row.tick in ticked or ("kept" in sources and not row.entry):
                yield foes.foe(_in_a_group(row, size))

    return _answer(
        request,
        membership,
        lambda options: cards_printout(campaign, campaign.name, chosen(), options),
        "party/paper/print_foes.html",
        groups=[
            (title, rows, any(row.tick in ticked for row in rows)) for title, rows in groups.items()
        ],
        in_scene=len(roster.scene.foes) + len(roster.scene.npcs),
        kept=len(groups.get(KEPT, ())),
        sources=sources,
        ticked=ticked,
        size=size,
        sizes=_GROUP_SIZES,
        max_cards=MAX_CARDS,
    )


@require_safe
@never_cache
def print_run(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    run = membership.campaign.runs.filter(key=key).first()
    if run is None:
        messages.error(request, "That run has been deleted.")
        return redirect("pack", campaign_id)
    prepared, what = run.prepared, request.GET.get("what", "")
    scene_id = request.GET.get("scene", "")
    return _answer(
        request,
        membership,
        lambda options: _run_printout(membership.campaign, prepared, what, scene_id, options),
        "party/paper/print_run.html",
        run=prepared,
        what=what,
        scene_id=scene_id,
        foes=sum(len(scene.foes) for scene in prepared.scenes),
        handouts=sum(len(scene.handouts) for scene in prepared.scenes),
        max_cards=MAX_CARDS,
        max_stat_blocks=MAX_STAT_BLOCKS,
        max_handouts=MAX_HANDOUTS_AT_ONCE,
    )


def _answer(
    request: HttpRequest,
    membership: Membership,
    make: Callable[[PrintOptions], Printout],
    template: str,
    **context: object,
) -> HttpResponse:
    """Answer with the printout if it is asked for and can be made, or else with the choices."""
    options = PrintOptions.of(request)
    if "as" in request.GET:
        choices = request.GET.copy()
        del choices["as"]
        with refusal_as_message(request):
            return deliver_printout(request, make(options), f"{request.path}?{choices.urlencode()}")
    context |= {"papers": PAPERS, "paper": options.paper}
    return campaign_page(request, membership, template, **context)


def _in_a_group(row: FoeRow, size: str) -> Foe:
    stats = row.wording.stats
    if stats.rank == "nameless" and size in _GROUP_SIZES:
        stats = stats.model_copy(update={"count": int(size)})
    return Foe(stats=stats)


def _run_printout(
    campaign: Campaign, run: PreparedRun, what: str, scene_id: str, options: PrintOptions
) -> Printout:
    scenes = [scene for scene in run.scenes if scene_id in ("", scene.id)]
    if scene_id and not scenes:
        raise Refused("That scene has been deleted.")
    if what == "handouts":
        return handouts_printout(campaign, scenes, options)
    if what == "cards":
        foes = prepared_foes(paper_foes(campaign), scenes)
        return cards_printout(campaign, run.title, foes, options)
    return booklet_printout(campaign, run, scenes, options)
