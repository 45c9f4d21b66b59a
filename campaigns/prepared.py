"""Queries whose SQL is written once. Writing it takes Django ten times as long as running it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, QuerySet

ModelT = TypeVar("ModelT", bound=models.Model)


def blank(name: str, kind: "type[models.Field[Any, Any]]" = models.UUIDField) -> Any:
    """Stands in a `Prepared` query for a value that is given each time."""
    return _Blank(name, kind())


class _Blank(Expression):
    def __init__(self, name: str, field: "models.Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


@dataclass(frozen=True)
class _Statement:
    sql: str
    parameters: Sequence[Any]
    annotations: list[str]
    """The names of the last columns. The others are the model's fields."""
    columns: list[Any]
    converters: dict[int, tuple[list[Callable[..., Any]], Any]]

    @cached_property
    def fields(self) -> list[str]:
        own = self.columns[: len(self.columns) - len(self.annotations)]
        return [column.target.attname for column in own]


class Prepared(Generic[ModelT]):
    """For the few queries of every poll, edit and move. It cannot follow `select_related`."""

    def __init__(self, queryset: QuerySet[ModelT, Any]) -> None:
        self._queryset = queryset

    def all(self, *, limit: int | None = None, **blanks: object) -> list[ModelT]:
        connection = connections[DEFAULT_DB_ALIAS]
        return [self._instance(list(row), connection) for row in self.rows(limit=limit, **blanks)]

    def first(self, **blanks: object) -> ModelT | None:
        return next(iter(self.all(limit=1, **blanks)), None)

    def rows(self, *, limit: int | None = None, **blanks: object) -> list[tuple[Any, ...]]:
        """As the database gives them, which is enough to tell whether they have changed."""
        connection, statement = connections[DEFAULT_DB_ALIAS], self._statement
        parameters = [
            each.output_field.get_db_prep_value(blanks[each.name], connection)
            if type(each) is _Blank
            else each
            for each in statement.parameters
        ]
        sql = statement.sql if limit is None else f"{statement.sql} LIMIT {limit:d}"
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(cursor.fetchall())

    @cached_property
    def _statement(self) -> _Statement:
        query = self._queryset.query
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        converters = compiler.get_converters(columns)
        return _Statement(sql, parameters, list(query.annotation_select), columns, converters)

    def _instance(self, row: list[Any], connection: Any) -> ModelT:
        statement = self._statement
        for place, (converters, column) in statement.converters.items():
            for convert in converters:
                row[place] = convert(row[place], column, connection)
        own = len(statement.fields)
        instance = self._queryset.model.from_db(DEFAULT_DB_ALIAS, statement.fields, row[:own])
        vars(instance).update(zip(statement.annotations, row[own:], strict=True))
        return instance
