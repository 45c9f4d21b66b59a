from datetime import timedelta

import pytest
from django.utils import timezone

from characters.models import FinishedPdf
from characters.printing import cache

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db]


def test_another_machine_has_the_newest_files_for_an_hour(settings, tmp_path):
    settings.PDF_CACHE_BYTES = 25
    for key in ("first", "second", "third"):
        cache.store(key, b"0123456789")
    settings.DATA_DIR = tmp_path

    assert [cache.has(key) for key in ("first", "second", "third")] == [False, True, True]
    FinishedPdf.objects.filter(key="second").update(made_at=timezone.now() - timedelta(minutes=61))
    cache.tidy()
    assert [cache.fetch(key) for key in ("second", "third")] == [None, b"0123456789"]
