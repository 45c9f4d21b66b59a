"""A mirror of the catalogue, for the admin. The fixtures stay the only source."""

from django.db import models, transaction

from rules.games import GAMES


class EntryManager(models.Manager["Entry"]):
    def get_by_natural_key(self, game: str, kind: str, slug: str) -> "Entry":
        return self.get(game=game, kind=kind, slug=slug)

    def refresh(self) -> None:
        rows = [
            Entry(
                game=game.slug,
                kind=entry.kind,
                slug=entry.slug,
                name=entry.name,
                text=entry.text,
                data=entry.model_dump(
                    mode="json", exclude={"slug", "name", "text"}, exclude_defaults=True
                ),
            )
            for game in GAMES.values()
            for entry in game.catalogue
        ]
        with transaction.atomic(using=self.db):
            self.all().delete()
            self.bulk_create(rows)


class Entry(models.Model):
    game = models.SlugField()
    kind = models.SlugField()
    slug = models.SlugField(max_length=100)
    name = models.CharField(max_length=200)
    text = models.TextField()
    data = models.JSONField(default=dict)

    objects = EntryManager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["game", "kind", "slug"], name="one_entry_per_key")
        ]

    def __str__(self) -> str:
        return self.name

    def natural_key(self) -> tuple[str, str, str]:
        return self.game, self.kind, self.slug
