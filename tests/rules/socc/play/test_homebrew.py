import pytest

from campaigns.models import Campaign
from rules.games import evaluate, load_document
from tests.group import Group
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import cast, rolled


@pytest.mark.django_db
def test_a_homebrew_stunt_can_have_a_power_of_the_books():
    group = Group("socc")
    power = {"power__power": "specialist", "power__amount": 3, "power__uses": ["block"]}
    group.brew("stunt", name="Wall Wright", text="Builds walls.", skill="Sorcery", **power)
    build = {"skills": {"Sorcery": 2}, "lores": {"Fire": 2}, "stunts": ["Wall Wright"]}
    document = load_document({"game": "socc", "build": build})

    sitting = Sitting(evaluate(document, Campaign.objects.get().catalogue))

    effects = [rolled(cast(sitting, use=use), "Casting").total for use in ("block", "attack")]
    assert effects == [5, 2]
