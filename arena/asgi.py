import gc
import os

import django
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")
django.setup(set_prefix=False)

from arena.operations.handler import PooledHandler  # noqa: E402

application = PooledHandler()

# The code lives as long as the process. Searching it all for garbage, as Python did every few match
# pages, took three times as long as the page.
get_resolver().url_patterns  # noqa: B018 (it imports the views)
gc.collect()
gc.freeze()
# A log is thousands of objects, which are freed with their request and need no search.
gc.set_threshold(20_000)
