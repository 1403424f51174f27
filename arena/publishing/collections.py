from collections.abc import Iterable
from itertools import count

from django.db import transaction
from django.db.models import Max
from django.utils.text import slugify

from arena.publishing.models import Collection, Match
from arena.publishing.queries import original_of


def free_slug(title: str) -> str:
    """A Chinese title gives no Latin letters, so its slug starts with "collection"."""
    stem = slugify(title)[:40] or "collection"
    taken = set(Collection.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def next_position(collection: Collection) -> int:
    return int(collection.entries.aggregate(last=Max("position", default=0))["last"]) + 1


@transaction.atomic
def collect_matches(collection: Collection | str, matches: Iterable[Match]) -> Collection:
    """Add them at the end of a collection, or of a new one with this title."""
    if isinstance(collection, str):
        collection = Collection.objects.create(title=collection, slug=free_slug(collection))
    for position, match in enumerate(matches, next_position(collection)):
        collection.entries.get_or_create(match=original_of(match), defaults={"position": position})
    return collection
