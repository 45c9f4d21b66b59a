from django.db import models


class PrintJob(models.Model):
    """A PDF waiting to be made. The row is deleted once the file is in the cache."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"
        INCOMPLETE = "incomplete", "Made, with letters missing"

    key = models.CharField(primary_key=True, max_length=64, help_text="A hash of the request.")
    request_json = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    is_awaited = models.BooleanField(help_text="Off for one that is only prepared ahead.")
    is_single_sheet = models.BooleanField(
        default=True, help_text="Packs have a queue of their own."
    )
    percent = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(blank=True)
    asked_at = models.DateTimeField()
    heartbeat_at = models.DateTimeField(help_text="A running job that falls silent is taken over.")

    class Meta:
        ordering = ["-is_awaited", "asked_at"]

    def __str__(self) -> str:
        return f"{self.key[:8]}: {self.state}"

    @property
    def is_pending(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)


class FinishedPdf(models.Model):
    """A file that one server has just made, for the others to fetch. Only PostgreSQL has any."""

    key = models.CharField(primary_key=True, max_length=80)
    content = models.BinaryField()
    size = models.PositiveBigIntegerField()
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key[:8]
