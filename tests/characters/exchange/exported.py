"""Exports as the programs that they are for would read them, and characters to export."""

import json

import tinyhtml5
from markdown_it import MarkdownIt

from characters.exchange.formats import FORMATS
from rules.games import GAMES, evaluate, load_document
from rules.playing import actor_of
from rules.ready_made import ready_made
from tests.support import LEGAL, case, sheet_of

RUNNERS = [*LEGAL, *(f"{game}/{name}" for game in GAMES for name in ready_made(game))]


def runner(name):
    game, _, ready = name.partition("/")
    return ready_made(game)[ready] if ready else sheet_of(name)


def rewritten(name, text):
    """A case with this text wherever a player may write, and twice wherever there is a list."""
    data = case(name) | {"name": text, "description": text}
    own = [{"name": text, "text": text}] * 2
    if data["game"] == "shadowfate":
        contacts = [{"name": text, "aspects": [text]}] * 2
        gear = [each | {"price": 1, "availability": 1, "kind": "armor"} for each in own]
        data["build"] |= {"aspects": [text] * 3, "contacts": contacts, "gear": gear}
    else:
        phases = [{"story": text, "aspects": [text] * 2}]
        data["build"] |= {"phases": phases, "companions": own}
    data["build"]["stunts"] = own
    return evaluate(load_document(data))


def foundry(sheet, actor=None):
    return json.loads(FORMATS["foundry"].write(actor or actor_of(sheet)))


def entries(actor, kind):
    return {entry["name"]: entry for entry in actor["system"][kind].values()}


def fari(sheet, actor=None):
    return json.loads(FORMATS["fari"].write(actor or actor_of(sheet)))


def sections(character):
    rows = (row for page in character["pages"] for row in page["rows"])
    return [section for row in rows for column in row["columns"] for section in column["sections"]]


def blocks(character, label):
    section = next(each for each in sections(character) if each["label"] == label)
    return {block["label"]: block for block in section["blocks"]}


def markdown(sheet, actor=None):
    return FORMATS["markdown"].write(actor or actor_of(sheet))


def rendered(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


def _body(html):
    return tinyhtml5.parse(f"<body>{html}", namespace_html_elements=False).find("body")


def shown(html):
    return "".join(_body(html).itertext())


def tags_in(html):
    return {element.tag for element in _body(html).iter()} - {"body"}
