"""Handouts, one to a page. They go to the players, so nothing else of the run is on them."""

from collections.abc import Iterable

from django.urls import reverse

from campaigns.models import Campaign
from characters.printing.layout import portrait_address
from characters.printing.options import PrintOptions
from characters.printing.printouts import Printout
from play.models import HandoutPicture
from rules.engine.refused import Refused
from rules.engine.runs import Handout, PreparedScene

MAX_HANDOUTS_AT_ONCE = 30
_SIZES = ("large", "medium", "small")


def handouts_printout(
    campaign: Campaign, scenes: Iterable[PreparedScene], options: PrintOptions
) -> Printout:
    """Return the scenes' handouts. Raises `Refused` if there are none, or too many."""
    handouts = [handout for scene in scenes for handout in scene.handouts]
    if not handouts:
        raise Refused("There is no handout to print there.")
    if len(handouts) > MAX_HANDOUTS_AT_ONCE:
        raise Refused(f"One PDF holds {MAX_HANDOUTS_AT_ONCE} handouts. Print a scene at a time.")
    digests = {handout.picture for handout in handouts}
    stored = HandoutPicture.objects.filter(campaign=campaign, digest__in=digests).order_by("digest")
    pictures = {picture.digest: bytes(picture.jpeg) for picture in stored}

    def wordings(handout: Handout) -> list[dict[str, object]]:
        shown: dict[str, object] = {"handout": handout}
        if handout.picture in pictures:
            shown["pdf_address"] = portrait_address(handout.picture)
            shown["web_address"] = reverse("handout-picture", args=[campaign.pk, handout.picture])
        return [shown | {"size": size} for size in (_SIZES if handout.text else _SIZES[:1])]

    return Printout(
        "Handouts",
        "party/paper/handout.html",
        {},
        options,
        styles=["css/print-handouts.css"],
        expected_pages=len(handouts),
        parts=[wordings(handout) for handout in handouts],
        pictures=pictures,
    )
