"""Documents and sheets by their content, so that a table's pages do not work them out each time."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json

from rules.engine.document import Document
from rules.engine.memo import Memo
from rules.engine.sheet import Sheet
from rules.engine.table import TableRules
from rules.games import evaluate_at_table, load_document

# The outsized few would crowd the memory of the ordinary many.
_LONGEST_REMEMBERED = 30_000

_documents: Memo[Document] = Memo(400)
_sheets: Memo[Sheet[Any]] = Memo(300)


def document_of(data: Mapping[str, Any]) -> Document:
    key = to_json(data)
    if len(key) > _LONGEST_REMEMBERED:
        return load_document(data)
    return _documents.get(key, lambda: load_document(data))


def supersede(
    old: Mapping[str, Any], new: Mapping[str, Any], document: Document, table: TableRules
) -> None:
    """After an edit, so that a draft's many versions do not crowd out the sheets in play."""
    key = to_json(old)
    _documents.forget(key)
    _sheets.forget((key, table.digest))
    if len(key := to_json(new)) <= _LONGEST_REMEMBERED:
        _documents.get(key, lambda: document)


def sheet_of(data: Mapping[str, Any], table: TableRules) -> Sheet[Any]:
    """Before any waiver."""

    def evaluate() -> Sheet[Any]:
        return evaluate_at_table(document_of(data), table)

    key = to_json(data)
    if len(key) > _LONGEST_REMEMBERED:
        return evaluate()
    return _sheets.get((key, table.digest), evaluate)
