"""Reading a page as a browser does."""

from xml.etree.ElementTree import Element

from selectolax.lexbor import LexborHTMLParser


def parse(response):
    """Return the page as an ElementTree. A parser in C halves the time of most tests."""
    return _element(LexborHTMLParser(response.content.decode()).root)


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def _element(node):
    element = Element(node.tag, {name: value or "" for name, value in node.attributes.items()})
    for child in node.iter(include_text=True):
        if child.is_element_node:
            element.append(_element(child))
        elif child.is_text_node and len(element):
            element[-1].tail = (element[-1].tail or "") + child.text_content
        elif child.is_text_node:
            element.text = (element.text or "") + child.text_content
    return element
