"""Getting to a part of the sheet as a player does: by its tab, and by opening what holds it."""


def reveal(part):
    """Bring the first match of a locator into view, and return it."""
    part = part.first
    for link in part.page.locator("#tab-bar a:visible").all():
        if part.count():
            break
        # A tab that is out of view is not kept up to date.
        with part.page.expect_response(lambda response: "since=" in response.url):
            link.press("Enter")
        part.page.wait_for_timeout(50)
    if not part.is_visible():
        tab = part.evaluate("part => part.closest('.tab-page')?.id.replace('tab-', '')")
        if tab and not part.page.locator(f"#tab-{tab}").is_visible():
            part.page.locator(f"#tab-bar [data-tab={tab}]").press("Enter")
        for summary in part.locator("xpath=ancestor::details[not(@open)]/summary").all():
            summary.press("Enter")
    return part


def control(within, role, name):
    found = within.get_by_role(role, name=name, include_hidden=True)
    return reveal(found.and_(found.page.locator("button, [data-dock]")))


def from_the_menu(page, name):
    page.get_by_label("Menu", exact=True).click()
    return page.locator("#menu").get_by_text(name, exact=True)
