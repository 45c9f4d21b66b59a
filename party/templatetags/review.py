"""What other apps' pages show of a character's review."""

from django import template

from characters.models import Character
from characters.wizard.page import WizardPage
from characters.wizard.progress import REVIEW
from party.gm_notes import standing_set_by_gm
from party.models import Comment
from party.review.comments import comments_on
from party.review.status import review_status

register = template.Library()
register.filter("review_status", review_status)
register.filter("standing_set_by_gm", standing_set_by_gm)

MAX_COMMENTS_SHOWN = 30
"""In the wizard. The review page has the older ones."""


@register.simple_tag
def commented_steps(character: Character) -> set[str]:
    """Return the slugs of the steps that have comments."""
    return {comment.step for comment in _latest_comments(character)}


@register.simple_tag
def comments_on_step(page: WizardPage) -> list[Comment]:
    """Return the comments on a step. The last step also has those on a step that is not shown."""
    shown = {link.step.slug for link in page.links}
    return [
        comment
        for comment in _latest_comments(page.character)
        if (comment.step if comment.step in shown else REVIEW.slug) == page.step.slug
    ]


def _latest_comments(character: Character) -> list[Comment]:
    if character.campaign_id is None:
        return []
    return list(comments_on(character).order_by("-id")[:MAX_COMMENTS_SHOWN])[::-1]
