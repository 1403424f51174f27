from django.apps import AppConfig, apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate


class ArenaConfig(AppConfig):
    name = "arena"
    verbose_name = "Wolfcast"

    def ready(self) -> None:
        from arena.groups import create_groups
        from arena.turnstile import install_turnstile

        if apps.is_installed("django.contrib.admin"):
            import django_stubs_ext

            django_stubs_ext.monkeypatch()  # For annotations such as ModelAdmin[Match].
        connection_created.connect(install_turnstile)
        post_migrate.connect(create_groups, sender=self)
