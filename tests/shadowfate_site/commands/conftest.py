import os
import uuid
from urllib.parse import urlsplit

import pytest


@pytest.fixture
def postgresql():
    """The variables that put a site on a new, empty PostgreSQL database."""
    import psycopg

    server, name = os.environ["TEST_DATABASE_URL"], f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": urlsplit(server)._replace(path=f"/{name}").geturl()}
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])
def database(request):
    return request.getfixturevalue("postgresql") if request.param == "postgresql" else {}
