"""The hint for a GM about a character whom little can hurt."""

import pytest

from tests.support import draft, found


@pytest.mark.parametrize(("worn", "is_hinted"), [(4, False), (5, True)])
def test_armor_above_5_in_all_is_a_hint(worn, is_hinted):
    sheet = draft(
        "socc", stunts=["Thick Hide"], gear=[{"name": "Suit", "kind": "armor", "armor": worn}]
    )

    assert sheet.values["armor"] == worn + 1
    assert ("gadgets/heavy-armor" in found(sheet, "hint")) == is_hinted
