"""What opens without a connection."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.offline.phone import NAME
from tests.browser.test_accessibility import faults

pytestmark = pytest.mark.browser


def test_a_sheet_opens_again_with_its_files_and_its_rules(phone):
    page, failed = phone.page, []
    phone.keep_sheet()
    phone.lose_signal()
    page.on("requestfailed", lambda request: failed.append(request.url))

    response = phone.go(phone.sheet)

    phone.expect_heading(NAME)
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert page.evaluate("document.fonts.load('600 1em \"Chakra Petch\"').then((f) => f.length)")
    assert phone.rules
    for path in sorted(phone.rules)[:2]:
        phone.go(path)
        expect(page.get_by_role("navigation", name="Breadcrumb")).to_be_visible()
    # The browser fetches the tab's icon in its own time, and gives up when the page is left.
    icon = page.locator("link[rel=icon]").get_attribute("href")
    assert icon in phone.kept()
    assert [url for url in failed if "/static/" in url and not url.endswith(icon)] == []


@pytest.mark.slow
def test_the_installed_app_starts_on_a_list_that_leads_to_the_sheet(phone):
    page = phone.page
    phone.go("/characters/")
    phone.wait_until(lambda: "/characters/" in phone.kept())
    expect(page.get_by_text("No connection.")).to_be_hidden()
    chromium = page.context.new_cdp_session(page)
    obstacles = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    start = chromium.send("Page.getAppManifest")["manifest"]["startUrl"]
    phone.keep_sheet()
    phone.lose_signal()

    page.goto(start)

    expect(page.get_by_text("No connection.")).to_be_visible()
    page.get_by_role("link", name=NAME).first.click()
    phone.expect_heading(NAME)


@pytest.mark.slow
def test_any_other_page_says_so_and_links_to_the_kept_sheets(phone):
    page = phone.page
    phone.keep_sheet()
    phone.lose_signal()

    phone.go("/about/")

    phone.expect_heading("No connection")
    link = page.get_by_role("main").get_by_role("link")
    expect(link).to_have_attribute("href", phone.sheet_url)
    expect(link).to_contain_text(NAME)
    assert faults(page) == []
    phone.network.signal = "good"
    phone.button("Try again").click()
    phone.expect_heading("About")


@pytest.mark.slow
def test_a_tab_falls_back_to_the_kept_sheet_and_a_version_does_not(phone):
    phone.keep_sheet()
    assert phone.go(f"{phone.sheet}?version=9").status == 404
    phone.go(f"{phone.sheet}?version=draft")
    phone.wait_until(lambda: phone.network.kept.count(phone.sheet) == 2)
    phone.lose_signal()

    assert [path for path in [*phone.network.kept, *phone.kept()] if "version" in path] == []
    for query in ("tab=gear", "show=1", "open=roll&tab=fight"):
        phone.go(f"{phone.sheet}?{query}")
        phone.expect_heading(NAME)
    phone.go(f"{phone.sheet}?version=draft")
    phone.expect_heading("No connection")


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["stalled", "site down"])
def test_the_copy_also_stands_in_for_a_site_that_does_not_answer(phone, trouble):
    phone.keep_sheet()
    phone.lose_signal(trouble)

    phone.page.goto(phone.sheet_url, wait_until="domcontentloaded")

    phone.expect_heading(NAME)


@pytest.mark.slow
def test_live_requests_and_forms_are_never_answered_from_the_copy(phone):
    phone.keep_sheet()
    phone.lose_signal()
    phone.go(phone.sheet)
    ask = "options => fetch(location.href, options).then(() => 'answered', () => 'failed')"

    for options in ({"headers": {"X-Live": "1"}}, {"headers": {"HX-Request": "true"}}):
        assert phone.page.evaluate(ask, options) == "failed"
    assert phone.page.evaluate(ask, {"method": "POST"}) == "failed"


@pytest.mark.slow
def test_a_change_refreshes_the_copy_once_and_fetches_only_new_links(phone):
    page, fetched = phone.page, phone.network.kept
    phone.keep_sheet()
    phone.post(f"{phone.sheet}share/")
    fetched.clear()

    page.evaluate("""() => {
      document.body.insertAdjacentHTML("beforeend", '<a data-keep href="/about/#top">About</a>');
      for (const move of [1, 2, 3]) document.dispatchEvent(new Event("keep-offline"));
    }""")

    phone.wait_until(lambda: "/about/" in phone.kept())
    assert "/shared/" in phone.kept()[phone.sheet]
    assert fetched == [phone.sheet, "/about/"]


@pytest.mark.slow
def test_leaving_the_page_refreshes_the_copy_without_waiting(phone):
    phone.keep_sheet()
    phone.post(f"{phone.sheet}share/")

    phone.page.evaluate("""() => {
      document.dispatchEvent(new Event("keep-offline"));
      location.href = "/about/";
    }""")

    phone.expect_heading("About")
    phone.wait_until(lambda: "/shared/" in phone.kept()[phone.sheet])


@pytest.mark.slow
def test_a_portrait_is_kept_and_goes_with_its_deleted_sheet(phone):
    page, picture = phone.page, io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(picture, "PNG")
    phone.open_sheet()
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    upload = {"name": "face.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    form = {"csrfmiddlewaretoken": token, "picture": upload}
    page.request.post(f"{phone.sheet_url}portrait/", multipart=form)
    page.reload()
    phone.wait_until(lambda: "portrait.jpg" in phone.kept().get(phone.sheet, ""))
    phone.lose_signal()

    page.reload()
    assert page.locator("img[src*='portrait.jpg']").first.evaluate("img => img.naturalWidth") > 0

    phone.go("/about/")
    phone.network.signal = "good"
    phone.post(f"{phone.sheet}delete/")
    assert phone.go(phone.sheet).status == 404
    assert [path for path in phone.kept() if path.startswith(phone.sheet)] == []
