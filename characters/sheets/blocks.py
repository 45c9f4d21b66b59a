"""The base of template blocks that are drawn only when what they depend on has changed."""

from typing import Self

from django import template
from django.template import Context
from django.template.base import FilterExpression, Parser, Token, Variable


class KeyedBlock(template.Node):
    def __init__(self, values: list[FilterExpression], block: template.NodeList) -> None:
        self.values, self.nodelist = values, block

    @classmethod
    def parse(cls, parser: Parser, token: Token) -> Self:
        name, *words = token.split_contents()
        block = parser.parse((f"end{name}",))
        parser.delete_first_token()
        return cls([parser.compile_filter(word) for word in words], block)

    def key(self, context: Context) -> tuple[object, ...]:
        """A missing variable is an error: as a blank, it would make every drawing the same one."""
        return tuple(
            value.var.resolve(context)
            if isinstance(value.var, Variable) and not value.filters
            else value.resolve(context)
            for value in self.values
        )
