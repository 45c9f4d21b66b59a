import pydyf

from characters.printing.page_references import PageReferences


def test_each_page_has_the_reference_that_pydyf_gave_it():
    pdf, pages = pydyf.PDF(), [pydyf.Dictionary({"Type": "/Page"}) for _ in range(4)]
    for page in pages:
        pdf.add_object(pydyf.Stream())
        pdf.add_page(page)

    assert [PageReferences(pdf)[number] for number in range(4)] == [p.reference for p in pages]
