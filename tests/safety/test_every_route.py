"""What holds for each route in the permissions test's table, so that no new one escapes."""

from http.cookies import SimpleCookie
from types import SimpleNamespace

from django.http import HttpResponse
from django.test import Client
from django.urls import resolve

from tests.safety.crawling import Markup, assert_strict, is_html
from tests.safety.test_permissions import PARAMETERS, ROUTES, attempt, scene  # noqa: F401


def addresses(group):
    urls = []

    def note(url, form=None):
        urls.append(url)
        return HttpResponse()

    listener = SimpleNamespace(client=SimpleNamespace(get=note, post=note, cookies=SimpleCookie()))
    for route in ROUTES:
        attempt(group, listener, route, group.character)
    assert {resolve(url).url_name for url in urls} == set(PARAMETERS)
    return list(dict.fromkeys(urls))


def test_no_route_takes_a_write_without_its_csrf_token(scene):  # noqa: F811
    forger = Client(enforce_csrf_checks=True)
    forger.force_login(scene.gm.user)
    forger.get("/")

    for url in [*addresses(scene), "/admin/", "/admin/login/"]:
        for form in ({}, {"csrfmiddlewaretoken": "x" * 64}):
            response = forger.post(url, form)
            assert (response.status_code, b"gone stale" in response.content) == (403, True), url


def test_every_page_has_the_strict_policy_and_a_token_in_each_form(scene):  # noqa: F811
    for url in addresses(scene):
        for person in (scene.gm, scene.owner):
            assert_strict(url, response := person.client.get(url))
            if response.status_code != 403:
                break
        tags = Markup(response).tags if is_html(response) else []
        forms = [attrs for tag, attrs in tags if tag == "form" and attrs.get("method") == "post"]
        tokens = [attrs for _, attrs in tags if attrs.get("name") == "csrfmiddlewaretoken"]
        assert len(tokens) == len(forms), url
