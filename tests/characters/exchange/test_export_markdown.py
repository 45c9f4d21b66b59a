import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.exchange.formats.messages import split_into_messages
from rules.games import evaluate, load_document
from tests.characters.exchange.exported import (
    RUNNERS,
    markdown,
    rendered,
    rewritten,
    runner,
    shown,
    tags_in,
)
from tests.support import HOSTILE, draft, sheet_of

OUR_TAGS = {"h2", "h3", "p", "ul", "li", "strong"}
MARKUP = [
    HOSTILE,
    "**bold** _it_ ~~gone~~ `code` ``` ||spoiler||",
    "[click](https://example.org) ![x](y) <https://example.org>",
    "# Heading",
    "> quote",
    "- item",
    "+ item",
    "12. item",
    "3) item",
    "---",
    "===",
    "&lt; &#42; \\",
    "a | b\n-|-\n    code\n\n* c",
]


def units(text):
    return len(text.encode("utf-16-le")) // 2


def read(text):
    return shown(rendered(text)).replace("\u200b", "")


def skeleton(text):
    return re.findall(r"<\w+", rendered(text))


def described(text):
    return markdown(evaluate(load_document({"game": "socc", "build": {}, "description": text})))


@pytest.mark.parametrize("name", RUNNERS)
def test_a_runner_arrives_whole_in_parts_that_fit(name):
    sheet = runner(name)
    text = markdown(sheet)
    parts, seen = split_into_messages(text), read(text)

    assert tags_in(rendered(text)) <= OUR_TAGS
    rows = (*sheet.stunts, *(row for section in sheet.sections for row in section.rows))
    wanted = [
        *(each for row in rows for each in (row.name, row.text)),
        *(aspect.text for aspect in sheet.aspects),
        *(skill.name for skill in sheet.skills if skill.rating.value),
    ]
    assert [each for each in wanted if " ".join(each.split()) not in seen] == []
    assert max(map(units, parts)) <= 2_000
    assert "\n".join(parts).split() == text.split()
    assert not any(part.splitlines()[-1].startswith("#") for part in parts)


def test_the_numbers_are_those_of_the_rulebook():
    text = markdown(sheet_of("troll-samurai"))

    assert text.startswith("## Brickhouse\nTroll Street Samurai · ShadowFate\n- Refresh 2 ·")
    assert "- **Attributes**: +5 Body · +3 Reaction · +1 Willpower\n" in text
    assert "- **Physical**: ☐☐☐☐ (4)\n" in text
    assert "Armor 7" in text


def test_a_draft_says_so():
    assert markdown(draft()).splitlines()[1].endswith("Draft")


@pytest.mark.parametrize("name", ["troll-samurai", "socc-technomancer"])
@pytest.mark.parametrize("typed", MARKUP)
def test_what_a_player_types_makes_no_markup(name, typed):
    text = markdown(rewritten(name, typed))
    plain = markdown(rewritten(name, re.sub(r".+", "Plain", typed)))

    assert skeleton(text) == skeleton(plain)
    assert read(text).count(" ".join(typed.split())) >= 8
    assert "||" not in text


def test_nobody_is_notified_and_nothing_is_linked():
    typed = "@everyone @here <@123> <@&4> <#5> <t:6:R> :smile: http://a.io discord.gg/x www.b.io"
    text = markdown(rewritten("troll-samurai", typed))

    assert typed in read(text)
    assert not re.search(r"@[\w&]|://|discord\.gg|www\.b", text.replace("\\", ""))
    assert not re.search(r"(?<!\\)(<|:smile|\.io)", text)


def test_a_text_of_exactly_one_message_is_not_cut():
    line = "- " + "x" * 997

    assert len(split_into_messages(f"{line}\n{line}x\n")) == 1
    assert len(split_into_messages(f"{line}\n{line}xx\n")) == 2


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["*", "\\", "😀", "@", "- ", "1. ", "word ", "x"]), min_size=1))
def test_a_long_paragraph_is_cut_without_loss_or_markup(pieces):
    text = described(("".join(pieces) * 5_000)[:5_000])
    parts = split_into_messages(text)

    def letters(markup):
        return re.sub(r"[\s…]", "", read(markup))

    assert max(map(units, parts)) <= 2_000
    assert "".join(map(letters, parts)) == letters(text)
    assert sum(skeleton(part).count("<li") for part in parts) == skeleton(text).count("<li")
