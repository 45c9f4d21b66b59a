"""The live pages, as a browser without JavaScript uses them."""

from tests.group import Page
from tests.markup import text_of


def named(element, label):
    name = element.get("aria-label") or text_of(element)
    return name == label or name.startswith((f"{label}:", f"{label} +", f"{label} −"))


def follow(page, label):
    link = next((a for a in page.root.iter("a") if named(a, label)), None)
    assert link is not None, f"No link {label!r} in: {page.text}"
    here = page.response.wsgi_request.path
    return Page(page.client, page.client.get(here + link.get("href")))


def tap(page, label, **typed):
    """Press a button, the dock's before the page's. `f_text` stands for the field `f:text`."""
    return Page(page.client, page.client.post(*request_for(page, label, **typed), follow=True))


def request_for(page, label, **typed):
    button = [b for b in page.root.iter("button") if named(b, label)][-1]
    fields = {key.replace("_", ":", 1): value for key, value in typed.items()}
    url, data = page.request(button.get("aria-label") or text_of(button), **fields)
    return url, data


def do(page, label, button=None, **typed):
    return tap(follow(page, label), button or label, **typed)


def aspects_under_the_roll(page):
    """The words of each aspect's button in the dock, with its place and price."""
    buttons = (b for b in page.root.iter("button") if "invoke" in b.get("class", "").split())
    return [text_of(button) for button in buttons]


def invoke(page, words="", **typed):
    """Tap the first aspect under the roll that starts with some words."""
    label = next((each for each in aspects_under_the_roll(page) if each.startswith(words)), None)
    assert label, f"No {words!r} among {aspects_under_the_roll(page)}"
    return tap(page, label, **typed)


def part(page, element_id):
    return text_of(next(e for e in page.root.iter() if e.get("id") == element_id))


def things_on(page):
    return [text_of(span) for span in page.root.iter("span") if span.get("class") == "thing-name"]
