"""Filling in the wizard's form as a browser without JavaScript would."""

from urllib.parse import urlencode

from django.urls import reverse

from tests.markup import parse, text_of


class Tab:
    """One loaded step. It goes stale, as a real tab does, until it is submitted or reopened."""

    def __init__(self, client, character, step, **parameters):
        self.client = client
        self.show(client.get(reverse("step", args=[character.id, step]), parameters))

    def show(self, response):
        self.response = response
        self.root = parse(response)
        if (form := self.by_id("wizard")) is not None:
            self.url = form.get("action")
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

    def button(self, label):
        buttons = self.root.iter("button")
        return next((b for b in buttons if label in (b.get("aria-label"), text_of(b))), None)

    def search_pickers_for(self, label):
        """Open the picker that has this button, which is named like "Add Katana"."""
        name = label.partition(": ")[0].removeprefix("Add ").removeprefix("Choose ")
        openers = [b for b in self.root.iter("button") if b.get("aria-haspopup") == "dialog"]
        for address in (opener.get("formaction") for opener in openers):
            self.show(self.client.get(f"{address}&{urlencode({'q': name, 'reach': 'all'})}"))
            if self.button(label) is not None:
                return self
        raise LookupError(f"Neither the step nor its pickers have the button {label!r}.")

    def form(self, label=None):
        """What pressing the button with this label would send. It may be in a picker."""
        if label is None:
            return self.values
        if self.button(label) is None:
            self.search_pickers_for(label)
        button = self.button(label)
        return self.values | {button.get("name"): button.get("value")}

    def press(self, label=None, **options):
        form = self.form(label)
        self.show(self.client.post(self.url, form, follow=True, **options))
        return self


def stored(character):
    return type(character).objects.get(pk=character.pk).draft
