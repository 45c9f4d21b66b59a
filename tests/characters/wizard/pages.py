"""Filling in the wizard's form as a browser without JavaScript would."""

from django.urls import reverse

from tests.markup import parse, text_of


class Tab:
    """One loaded step. It goes stale, as a real tab does, until it is submitted or reopened."""

    def __init__(self, client, character, step):
        self.client = client
        self.url = reverse("step", args=[character.id, step])
        self.show(client.get(self.url))

    def show(self, response):
        self.response = response
        self.root = parse(response)
        self.values = {
            field.get("name"): field.get("value", field.text or "")
            for field in (*self.root.iter("input"), *self.root.iter("textarea"))
            if field.get("type") != "checkbox"
        }

    def by_id(self, element_id):
        return next((e for e in self.root.iter() if e.get("id") == element_id), None)

    @property
    def text(self):
        return text_of(self.root)

    def type(self, path, text):
        assert f"text:{path}" in self.values
        self.values[f"text:{path}"] = text
        return self

    def form(self, label=None):
        """What pressing the button with this label would send."""
        if label is None:
            return self.values
        buttons = self.root.iter("button")
        button = next(b for b in buttons if label in (b.get("aria-label"), text_of(b)))
        return self.values | {button.get("name"): button.get("value")}

    def press(self, label=None, **options):
        self.show(self.client.post(self.url, self.form(label), follow=True, **options))
        return self


def stored(character):
    return type(character).objects.get(pk=character.pk).draft
