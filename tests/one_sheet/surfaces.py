"""Each place that shows a character, read as a person or another program would read it.

A reader returns the facts that its surface has. `things` are the names that `thing` made up.
"""

import csv
import html
import io
import json
import re
from dataclasses import dataclass

from django.http import HttpResponse
from django.test import Client
from django.urls import reverse

from rules.files.character import read_character_file
from tests.characters.exchange.exported import sections
from tests.markup import parse, text_of
from tests.one_sheet.doing import download
from tests.support import pdf_pages


def thing(number):
    """A name that is easy to find in any text."""
    return f"Zq{number}"


def things_in(text):
    return set(re.findall(r"Zq\d+", text))


def things_on_the_sheet(content):
    """Leaves out the log and the list of changes in play, which also name what has gone."""
    parts = parse(HttpResponse(content)).iter()
    listed = (part for part in parts if part.get("class") in ("thing-name", "aspects"))
    return things_in(" ".join(map(text_of, listed)))


def plain(content):
    """A page's text, with a star after each marked box."""
    page = re.sub(r'(class="[^"]*\bmarked\b[^"]*"[^>]*>\s*\d+)', r"\1*", content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def number_in(text, pattern):
    found = re.search(pattern, text)
    return found and int(found[1].replace(",", ""))


def figures_in(text):
    return {
        "refresh": number_in(text, r"(?i)Refresh (\d+)"),
        "fate_points": number_in(text, r"(?i)Fate points (\d+)"),
        "cash": number_in(text, r"(?i)Cash ([\d,]+)¥"),
    }


@dataclass
class Surfaces:
    person: object
    character: object
    skill: str
    track: str

    def all(self):
        readers = [self.sheet, self.paper, self.live_sheet, self.saved_file]
        readers += [self.markdown, self.foundry, self.fari]
        if self.character.share_token:
            readers.append(self.share_link)
        if self.character.campaign:
            readers += [self.party_page, self.table, self.pack, self.spreadsheet]
        return {reader.__name__: reader() for reader in readers}

    def sheet(self):
        page = self._get("sheet")
        return self._web_sheet(page) | {"rank": self._rank(page)}

    def share_link(self):
        link = reverse("shared-sheet", args=[self.character.share_token])
        return self._web_sheet(Client().get(link).content)

    def paper(self):
        return self._sheet(self._get("print"))

    def pack(self):
        query = {"as": "page", "with": "drafts"}
        pack = download(self.person, "download-pack", self.character.campaign, **query)
        return self._sheet(pack[pack.rindex(b'class="refresh"') :])

    def pdf(self, content):
        text = " ".join(pdf_pages(content))
        return {"cash": figures_in(text)["cash"], "things": things_in(text)}

    def live_sheet(self):
        text = plain(self._get("sheet"))
        return figures_in(text) | {
            "fate_points": number_in(text, r"(\d+) Fate points?"),
            "rank": number_in(text, rf"{self.skill} \+(\d)"),
        }

    def table(self):
        text = plain(download(self.person, "table", self.character.campaign))
        card = text.rpartition(" Log ")[0]
        return {
            "fate_points": number_in(card, r"(\d+) Fate points?"),
            "cash": figures_in(card)["cash"],
        }

    def party_page(self):
        text = plain(download(self.person, "campaign", self.character.campaign))
        marked = re.search(rf"{self.track} \d+ \(marked ([^)]+)\)", text)
        return figures_in(text) | {"wounds": len(re.findall(r"\d", marked[1])) if marked else 0}

    def spreadsheet(self):
        text = download(self.person, "party-csv", self.character.campaign).decode("utf-8-sig")
        (row,) = csv.DictReader(io.StringIO(text))
        return {
            "refresh": int(row["Refresh"]),
            "fate_points": int(row["Fate points"]),
            "cash": int(row["Cash"]) if "Cash" in row else None,
            "rank": int(row[self.skill]),
            "wounds": int(row[f"{self.track} marked"]),
            "things": things_in(text),
        }

    def saved_file(self):
        """As the command line reads it."""
        file = read_character_file(self._get("download"))
        actor = file.actor
        gauge = next(key for key, each in actor.gauges.items() if each.label == self.track)
        return {
            "refresh": file.sheet.values["refresh"],
            "fate_points": actor.state.fate_points,
            "cash": file.sheet.values.get("cash"),
            "wounds": len(actor.state.marked(gauge)),
            "things": things_in(json.dumps(file.document.as_it_stands()["build"])),
            "unspent": len(file.milestones),
        }

    def markdown(self):
        text = self._export("markdown")
        skills = text.partition("### Skills")[2].partition("###")[0]
        rank = number_in(skills, rf"\+(\d) ([A-Z][A-Za-z ]+, )*{self.skill}\b") or 0
        return figures_in(text) | {"rank": rank, "things": things_in(text)}

    def foundry(self):
        text = self._export("foundry")
        system = json.loads(text)["system"]
        skills = {each["name"]: each["rank"] for each in system["skills"].values()}
        tracks = {each["name"]: each["box_values"] for each in system["tracks"].values()}
        return {
            "refresh": int(system["details"]["fatePoints"]["refresh"]),
            "fate_points": int(system["details"]["fatePoints"]["current"]),
            "cash": number_in(plain(system["details"]["notes"]["value"].encode()), _CASH),
            "rank": skills[self.skill],
            "wounds": sum(tracks[self.track]),
            "things": things_in(text),
        }

    def fari(self):
        text = self._export("fari")
        every = [block for section in sections(json.loads(text)) for block in section["blocks"]]
        blocks = {block["label"]: block for block in reversed(every)}
        return {
            "refresh": int(blocks["Fate Points"]["meta"]["max"]),
            "fate_points": int(blocks["Fate Points"]["value"]),
            "cash": number_in(blocks["Cash"]["value"], r"([\d,]+)¥") if "Cash" in blocks else None,
            "wounds": sum(box["checked"] for box in blocks[self.track]["value"]),
            "things": things_in(text),
        }

    def draft(self):
        """The draft, which the wizard edits."""
        page = self._get("sheet", version="draft")
        return {"things": things_on_the_sheet(page), "rank": self._rank(page)}

    def _rank(self, web_sheet):
        return number_in(web_sheet.decode(), rf'aria-label="{self.skill} \+(\d)') or 0

    def _sheet(self, content):
        text = plain(content)
        facts = figures_in(text) | {"wounds": self._wounds(text), "things": things_in(text)}
        if self.character.play_state is None:
            del facts["fate_points"]  # Until it is played, they are left for a pencil.
        return facts

    def _web_sheet(self, content):
        text, root = plain(content), parse(HttpResponse(content))
        (gauge,) = (div for div in root.iter("div") if div.get("aria-label") == self.track)
        marked = [
            box
            for box in gauge.iter()
            if box.get("aria-pressed") == "true" or box.get("class") == "tick marked"
        ]
        return figures_in(text) | {
            "fate_points": number_in(text, r"(\d+) Fate points?"),
            "wounds": len(marked),
            "things": things_on_the_sheet(content),
        }

    def _wounds(self, text):
        return re.search(rf"{self.track}((?: \d+\*?)+)", text)[1].count("*")

    def _export(self, name):
        address = reverse("export", args=[self.character.id, name])
        return self.person.client.get(address).content.decode()

    def _get(self, route, **query):
        return download(self.person, route, self.character, **query)


_CASH = r"Cash:? ([\d,]+)¥"
