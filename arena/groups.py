"""The desk's three groups. Every migration and every restore brings them up to date."""

from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

_APPS = ("arena", "games", "media", "summaries")
# Operators get every other model, also those that a later release adds.
_EDITORIAL = {"match", "revision", "historyentry", "collection", "collectionentry", "term", "facet"}
# To add a match is to upload a log, and to change a job is to retry it.
_EVERYONE = {"view_match", "add_match", "view_job", "change_job"}
_EDITOR = _EVERYONE | {
    "change_match",
    "view_chosenname",
    "change_chosenname",
    "view_collection",
    "view_collectionentry",
    "view_debatescore",
    "view_tournament",
}
_PUBLISHER = _EDITOR | {
    "publish_match",
    "delete_debatescore",
    *(
        f"{verb}_{model}"
        for verb in ("add", "change", "delete")
        for model in ("collection", "collectionentry")
    ),
}


def create_groups(using: str, apps: Apps = installed, **signal: Any) -> None:
    """It only adds, so permissions that a superuser has given a group stay."""
    try:
        apps.get_model("auth", "Group")
    except LookupError:
        return  # A migration that stops short of the users' tables.
    for label in _APPS:
        # This app is migrated first, so the other apps' permissions do not exist yet.
        create_permissions(installed.get_app_config(label), verbosity=0, using=using, apps=apps)
    permissions = Permission.objects.using(using).filter(content_type__app_label__in=_APPS)
    grants = {
        "editor": permissions.filter(codename__in=_EDITOR),
        "publisher": permissions.filter(codename__in=_PUBLISHER),
        "operator": permissions.filter(codename__in=_EVERYONE)
        | permissions.exclude(content_type__model__in=_EDITORIAL),
    }
    for name, granted in grants.items():
        Group.objects.using(using).get_or_create(name=name)[0].permissions.add(*granted)
