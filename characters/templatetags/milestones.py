"""Template tags for the screen on which milestones are spent."""

from django import template

from characters.wizard.milestone_screen import MilestoneScreen
from characters.wizard.page import WizardPage

register = template.Library()


@register.simple_tag
def milestone_screen(page: WizardPage, swapping: str) -> MilestoneScreen:
    return MilestoneScreen(page, swapping)
