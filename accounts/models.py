from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    is_guest = models.BooleanField(default=False, help_text="Known only by a browser's cookie.")
    last_seen = models.DateField(default=timezone.localdate)
