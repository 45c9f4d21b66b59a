"""Reading the reference's pages as a visitor sees them."""

from django.test import Client

from tests.markup import parse, text_of


class Page:
    def __init__(self, url, **query):
        response = Client().get(url, query) if query else Client().get(url)
        assert response.status_code == 200
        self.url = url.partition("?")[0]
        self.root = parse(response).find(".//main")
        self.text = text_of(self.root)

    def find(self, element_id):
        return self.root.find(f".//*[@id='{element_id}']")

    @property
    def links(self):
        return {text_of(link): link.get("href") for link in self.root.iter("a")}

    @property
    def hits(self):
        return [text_of(link) for link in self.root.findall(".//ol[@class='hits']/li/h3/a")]

    @property
    def names(self):
        return [text_of(link) for link in self.root.findall(".//a[@class='name']")]

    def column(self, label):
        return [text_of(cell) for cell in self.root.findall(f".//td[@data-label='{label}']")]

    def sorted_by(self, key):
        return Page(self.url + self.find(f"sort-{key}").get("href"))
