from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ArenaConfig(AppConfig):
    name = "arena"
    verbose_name = "Wolfcast"

    def ready(self) -> None:
        from arena.groups import create_groups

        if self.apps.is_installed("django.contrib.admin"):
            import django_stubs_ext

            django_stubs_ext.monkeypatch()  # For annotations such as ModelAdmin[Match].
        post_migrate.connect(create_groups, sender=self)
