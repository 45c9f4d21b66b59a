import uuid
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.engine.document import Document
from rules.engine.game import Game
from rules.engine.sheet import Sheet
from rules.games import GAMES, evaluate, load_document


class CharacterQuerySet(models.QuerySet["Character"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def deleted(self) -> Self:
        return self.exclude(deleted_at=None)


class Character(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    data = models.JSONField(help_text="The document of choices. Nothing derived is stored.")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.sheet.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.data["game"]]

    @cached_property
    def document(self) -> Document:
        return load_document(self.data)

    @cached_property
    def sheet(self) -> Sheet[Any]:
        return evaluate(self.document)


class Edit(models.Model):
    """One change that landed, with what would undo it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="edits")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    operations = models.JSONField()
    inverse = models.JSONField()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Edit {self.pk} of {self.character_id}"
