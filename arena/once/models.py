from django.contrib.messages.storage.cookie import MessageDecoder, MessageEncoder
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """That a form was sent, and how it was answered. It holds none of the form's values."""

    mark = models.CharField(primary_key=True, max_length=64)
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    answered = models.BooleanField(default=False)
    location = models.TextField(blank=True)
    messages = models.JSONField(default=list, encoder=MessageEncoder, decoder=MessageDecoder)
    popup = models.TextField(
        blank=True, help_text="The page that closes it, in a redirect's place."
    )

    def __str__(self) -> str:
        return self.mark
