from rules.engine.catalogue import Catalogue
from rules.engine.finishing import Brief
from rules.shadowfate.document import RunnerDocument


def finish(document: RunnerDocument, catalogue: Catalogue, brief: Brief) -> RunnerDocument:
    raise NotImplementedError
