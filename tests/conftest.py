import signal

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from accounts.models import User
from characters.models import Character
from characters.printing.typesetting import PangoMissing, load_weasyprint
from tests.group import Group
from tests.support import document_of, leave_out

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl+C, and so would the servers that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def pango():
    try:
        load_weasyprint()
    except PangoMissing:
        leave_out("Pango is not installed, so the PDF tests were left out")


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner", is_guest=True)


@pytest.fixture
def player(owner):
    """The owner's browser."""
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def make(owner):
    def make(name="troll-samurai", house_rules=None, **changes):
        data = document_of(name, house_rules, **changes).model_dump(mode="json")
        return Character.objects.create(owner=owner, data=data)

    return make


@pytest.fixture
def group(db):
    return Group()


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
