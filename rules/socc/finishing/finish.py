from rules.engine.catalogue import Catalogue
from rules.engine.finishing import Brief
from rules.socc.document import HeroDocument


def finish(document: HeroDocument, catalogue: Catalogue, brief: Brief) -> HeroDocument:
    raise NotImplementedError
