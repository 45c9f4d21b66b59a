"""The heritages that a character can be given, with one for each race that a GM wrote."""

from rules.engine.catalogue import Catalogue
from rules.engine.wording import with_article
from rules.socc.entries.people import Race
from rules.socc.finishing.entries import Heritage

_ASPECTS = ("{name} Born and Bred", "Proud to Be {one}", "Never Underestimate {one}")


def heritages_in(catalogue: Catalogue) -> list[Heritage]:
    """Return every heritage. A homebrew race has human names, and aspects that name it."""
    listed = catalogue.all(Heritage)
    human = next(heritage for heritage in listed if heritage.race is None)
    return [*listed, *(_heritage_for(race, human) for race in catalogue.all(Race) if race.homebrew)]


def _heritage_for(race: Race, human: Heritage) -> Heritage:
    aspects = (text.format(name=race.name, one=with_article(race.name)) for text in _ASPECTS)
    own = {"slug": race.slug, "name": race.name, "race": race.name, "share": 1}
    return human.model_copy(
        update=own | {"keywords": (race.name, *race.aliases), "aspects": tuple(aspects)}
    )
