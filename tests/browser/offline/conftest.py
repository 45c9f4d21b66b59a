import pytest

from tests.browser.offline.network import network_to
from tests.browser.offline.phone import Phone


@pytest.fixture
def phone(site, new_context):
    with network_to(site) as network:
        phone = Phone(new_context(viewport={"width": 360, "height": 800}), network)
        yield phone
    assert phone.errors == []
