import pytest
from django.db import connection
from django.urls import reverse

from characters.models import Character
from tests.safety.crawling import assert_strict, crawl, kind_of_page


def rows():
    with connection.cursor() as cursor:
        counts = {}
        for group in connection.introspection.table_names():
            cursor.execute(f"SELECT COUNT(*) FROM {connection.ops.quote_name(group)}")
            counts[group] = cursor.fetchone()[0]
    return counts


def only_reading(execute, sql, *arguments):
    """Counting would miss a row that came and went, as a PDF's job does."""
    assert sql.startswith("SELECT"), sql
    return execute(sql, *arguments)


def test_following_links_writes_nothing(group, client):
    group.approved()
    Character.objects.update(share_token="shared")
    pasted = [
        reverse("shared-sheet", args=["shared"]),
        reverse("join", args=[group.campaign.invitation]),
        reverse("surprise-sheet", args=["socc"]),
    ]
    before, routes = rows(), set()

    with connection.execute_wrapper(only_reading):
        for url, response in crawl(client, "/", *pasted, of_each_kind=2):
            assert response.status_code in (200, 302), url
            assert_strict(url, response)
            routes.add(kind_of_page(url)[0])

    assert rows() == before
    assert routes >= {"rules-entry", "ready-made-sheet", "blanks", "account_signup"}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("method", "agent"), [("get", "Googlebot/2.1"), ("get", "Discordbot/2.0"), ("head", "curl")]
)
def test_a_robot_that_is_given_a_pdfs_address_gets_the_page_instead(client, method, agent):
    pdf, page = (
        reverse(f"ready-made-{p}", args=["shadowfate", "errata"]) for p in ("pdf", "print")
    )

    with connection.execute_wrapper(only_reading):
        response = getattr(client, method)(pdf, headers={"User-Agent": agent})

    assert response.url.startswith(page)


def test_robots_are_asked_to_keep_out_of_what_is_private_or_endless(client):
    lines = b"".join(client.get("/robots.txt").streaming_content).decode().splitlines()

    assert {"Disallow: /shared/", "Disallow: /surprise/*/", "Disallow: /*.pdf"} <= set(lines)
