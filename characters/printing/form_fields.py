"""Finishing a PDF's form fields, so that every viewer shows them alike."""

from typing import Any

import pydyf

_TICK = "4"  # In the font ZapfDingbats.


def add_tick_marks(document: Any, pdf: Any) -> None:
    """Give each checkbox a tick mark. Poppler redraws fields, and shows none without this."""
    boxes = [item for item in pdf.objects if isinstance(item, dict) and item.get("FT") == "/Btn"]
    if not boxes:
        return
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/ZapfDingbats"})
    pdf.add_object(font)
    _resolve(pdf, _resolve(pdf, pdf.catalog["AcroForm"]["DR"])["Font"])["ZaDb"] = font.reference
    for box in boxes:
        box["DA"] = pydyf.String("/ZaDb 0 Tf 0 g")
        box["MK"] = pydyf.Dictionary({"CA": pydyf.String(_TICK)})


def _resolve(pdf: Any, value: Any) -> Any:
    """Return the object that a reference such as `7 0 R` stands for."""
    return pdf.objects[int(value.split()[0])] if isinstance(value, bytes) else value
