from rules.socc.hero import Hero


def topics_of(hero: Hero) -> set[str]:
    raise NotImplementedError
