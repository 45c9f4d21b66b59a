"""The order in which a character is finished. Each part depends on those before it."""

from rules.engine.catalogue import Catalogue
from rules.engine.finishing import FinishRequest
from rules.socc.document import HeroDocument
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.companions import fill_companions
from rules.socc.finishing.devices import fill_devices, fill_grade
from rules.socc.finishing.gear import fill_gear
from rules.socc.finishing.lores import fill_lores
from rules.socc.finishing.needs import find_needs
from rules.socc.finishing.skills import fill_languages, fill_skills
from rules.socc.finishing.story import fill_identity, fill_phases
from rules.socc.finishing.stunts import fill_stunts, meet_needs


def finish(draft: HeroDocument, catalogue: Catalogue, request: FinishRequest) -> HeroDocument:
    auto = HeroAutofill(draft, catalogue, request)
    needs = find_needs(auto)
    if request.covers("phases"):
        fill_phases(auto, needs.stunts)
    if request.covers("skills"):
        fill_skills(auto, needs)
    meet_needs(auto, needs)
    auto.run(
        ("stunts", fill_stunts),
        ("languages", fill_languages),
        ("lores", fill_lores),
        ("gadgets", fill_devices),
        ("cyberware_grade", fill_grade),
        ("companions", fill_companions),
        ("gear", fill_gear),
    )
    fill_identity(auto)
    return auto.document
