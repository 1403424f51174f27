from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ArenaConfig(AppConfig):
    name = "arena"
    verbose_name = "Wolfcast"

    def ready(self) -> None:
        from arena.groups import create_groups

        post_migrate.connect(create_groups, sender=self)
