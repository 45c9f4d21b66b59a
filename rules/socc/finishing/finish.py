"""From a draft to a whole character, each part filled in the light of those before it."""

from rules.engine.catalogue import Catalogue
from rules.engine.finishing import FinishRequest
from rules.socc.document import HeroDocument
from rules.socc.finishing.autofill import Work
from rules.socc.finishing.companions import fill_companions
from rules.socc.finishing.devices import fill_devices, fill_grade
from rules.socc.finishing.gear import fill_gear
from rules.socc.finishing.lores import fill_lores
from rules.socc.finishing.needs import find_needs
from rules.socc.finishing.role_choice import imagine_persona
from rules.socc.finishing.skills import fill_languages, fill_skills
from rules.socc.finishing.story import fill_identity, fill_phases
from rules.socc.finishing.stunts import fill_stunts, meet_needs

SPENDING = (
    ("stunts", fill_stunts),
    ("languages", fill_languages),
    ("lores", fill_lores),
    ("gadgets", fill_devices),
    ("cyberware_grade", fill_grade),
    ("companions", fill_companions),
    ("gear", fill_gear),
)


def finish(document: HeroDocument, catalogue: Catalogue, request: FinishRequest) -> HeroDocument:
    work = Work(document, catalogue, request)
    persona = imagine_persona(work)
    needs = find_needs(work, persona)
    if request.covers("phases"):
        fill_phases(work, persona, needs.stunts)
    if request.covers("skills"):
        fill_skills(work, persona, needs)
    meet_needs(work, needs)
    for key, fill in SPENDING:
        if request.covers(key):
            fill(work, persona)
    fill_identity(work, persona)
    return work.document
