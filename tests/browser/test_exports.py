import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import VIEWS, faults

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("view", "plain_http"), [(VIEWS[0], False), (VIEWS[1], True)])
@pytest.mark.slow
def test_a_part_is_copied_with_or_without_the_clipboard_api(visit, view, plain_http):
    player = visit(width=view[0], color_scheme=view[1])
    page = player.page
    if plain_http:
        page.add_init_script("delete Navigator.prototype.clipboard")
    player.open_case("dwarf-rigger")
    page.goto(f"{player.sheet_url}export/")
    assert faults(page) == []

    player.button("Copy Part 2").click()

    expect(page.get_by_text("Copied.")).to_be_visible()
    expect(player.button("Copy Part 2")).to_be_focused()
    target = player.field("Part 1")
    target.evaluate("field => { field.readOnly = false; field.value = ''; }")
    target.press("ControlOrMeta+V")
    expect(target).to_have_value(player.field("Part 2").input_value())
