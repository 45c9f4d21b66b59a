"""Making one sheet that nobody asked for, so that the first real one is as quick as the next."""

import logging
import threading

from characters.printing.layout import PrintedCharacter, booklet_of
from characters.printing.options import PrintOptions
from characters.printing.pdf_requests import PdfSpec
from common.worker import ShuttingDown, WorkerFailed
from rules.games import GAMES
from rules.ready_made import ready_made

logger = logging.getLogger(__name__)


def warm_up_in_background() -> None:
    threading.Thread(target=warm_up, name="warming up", daemon=True).start()


def warm_up() -> None:
    """Start the worker, and have it load WeasyPrint, the styles and the fonts."""
    sheets = ready_made(next(iter(GAMES))).values()
    sample = PrintedCharacter.unplayed(next(iter(sheets)))
    try:
        PdfSpec.of(booklet_of([sample], PrintOptions("a4"))).render()
    except ShuttingDown:
        pass
    except WorkerFailed as failure:
        logger.warning("A trial PDF could not be made. %s", failure)
