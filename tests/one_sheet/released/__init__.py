"""Files that the release with format 1 wrote. Each character is named for what it shows."""

from pathlib import Path

from tests.one_sheet.doing import gear_of

RELEASED = Path(__file__).parent


def check_pending(actor):
    """It bought a rifle on credit and emptied it, earned, met Mags and spent a fate point."""
    assert "AK-97" in gear_of(actor.sheet)
    assert (actor.sheet.values["cash"], actor.state.fate_points) == (42_000, 2)
    assert [contact.name for contact in actor.sheet.document.builds()[-1].contacts] == ["Mags"]
    assert (actor.state.marked("Wealth"), len(actor.state.harms)) == ({1, 2, 3, 4}, 1)
    assert [magazine.is_empty for magazine in actor.state.magazines.values()] == [True]
