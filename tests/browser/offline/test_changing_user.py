"""What one user kept is never shown to the next."""

import pytest

from tests.browser.offline.phone import NAME, Phone

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def mentions_of_the_character(phone):
    return [path for path, text in phone.kept().items() if NAME in text]


def let_the_session_lapse(phone):
    phone.page.context.clear_cookies(name="shadowfate_session")


@pytest.fixture
def account(phone):
    """The name of an account whose phone has a kept sheet and an unsent move."""
    name = phone.sign_up()
    phone.keep_sheet()
    phone.leave_a_move_unsent()
    assert mentions_of_the_character(phone)
    return name


@pytest.mark.parametrize("leave", [Phone.log_out, Phone.delete_account])
def test_leaving_clears_the_sheets_and_the_moves(phone, account, leave):
    leave(phone)

    assert mentions_of_the_character(phone) == []
    assert not phone.has_unsent_moves()
    phone.lose_signal()
    phone.go(phone.sheet)
    phone.expect_heading("No connection")


def test_a_log_out_whose_next_page_never_came_still_hides_the_sheet(phone, account):
    phone.go("/about/")
    phone.post("/accounts/logout/")
    phone.lose_signal()

    phone.page.goto(phone.sheet_url, wait_until="commit")

    phone.expect_heading("No connection")
    assert mentions_of_the_character(phone) == []
    assert not phone.has_unsent_moves()


def test_after_a_lapsed_session_the_moves_wait_for_the_same_user_alone(phone, account):
    let_the_session_lapse(phone)
    phone.log_in(account)

    assert mentions_of_the_character(phone) == []
    assert phone.has_unsent_moves()

    let_the_session_lapse(phone)
    phone.sign_up()

    assert not phone.has_unsent_moves()


@pytest.mark.parametrize("has_an_account", [False, True])
def test_a_guest_who_gets_an_account_loses_nothing(phone, has_an_account):
    if has_an_account:
        name = phone.sign_up()
        phone.log_out()
    phone.keep_sheet()
    phone.leave_a_move_unsent()

    if has_an_account:
        phone.log_in(name)
    else:
        phone.sign_up()

    assert phone.has_unsent_moves()
    phone.lose_signal()
    phone.go(phone.sheet)
    phone.expect_heading(NAME)
