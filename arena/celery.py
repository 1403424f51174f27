import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")

app = Celery("wolfcast", include=["arena.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
