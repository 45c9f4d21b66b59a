from typing import Any

from shadowfate_site.cleaning import clean_up
from shadowfate_site.management.base import SiteCommand


class Command(SiteCommand):
    help = (
        "Erase expired guests and sessions, long-deleted characters and old PDFs now. "
        "SHADOWFATE_KEEP_DELETED_DAYS says how long a deleted character is kept."
    )

    def handle(self, **options: Any) -> None:
        self.stdout.write(str(clean_up()))
