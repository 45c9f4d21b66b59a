"""Which tests belong to which run: the usual one, the one on PostgreSQL, or one of their own."""

import os

ON_POSTGRESQL = bool(os.environ.get("TEST_DATABASE_URL"))


def pytest_addoption(parser):
    parser.addoption("--installs", action="store_true", help="run only the tests that use pip")
    parser.addoption("--other-browsers", action="store_true", help="run only WebKit and Firefox")


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _belongs(item, config)])
    items[:] = [item for item in items if _belongs(item, config)]


def _belongs(item, config):
    marks = {mark.name for mark in item.iter_markers()}
    for run in ("installs", "other_browsers"):
        if config.getoption(run) or run in marks:
            return config.getoption(run) and run in marks
    if "postgresql" in marks:
        return ON_POSTGRESQL
    uses_database = "django_db" in marks or {"db", "transactional_db"} & set(item.fixturenames)
    return not ON_POSTGRESQL or (uses_database and "browser" not in marks)
