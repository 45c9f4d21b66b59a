import hashlib
from typing import Any

from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver


class PortraitManager(models.Manager["Portrait"]):
    def keep(self, jpeg: bytes) -> "Portrait":
        digest = hashlib.sha256(jpeg).hexdigest()
        return self.get_or_create(digest=digest, defaults={"jpeg": jpeg})[0]

    def discard_if_unused(self, digest: str | None) -> None:
        if digest:
            self.filter(digest=digest, characters=None).delete()


class Portrait(models.Model):
    """A JPEG, keyed by its hash. It is in the database so that one backup holds everything."""

    digest = models.CharField(primary_key=True, max_length=64)
    jpeg = models.BinaryField()

    objects = PortraitManager()

    def __str__(self) -> str:
        return self.digest


@receiver(post_delete, sender="characters.Character")
def _discard_portrait(instance: Any, **details: Any) -> None:
    Portrait.objects.discard_if_unused(instance.portrait_id)
