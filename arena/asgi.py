import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")
django.setup(set_prefix=False)

from arena.operations.handler import PooledHandler  # noqa: E402

application = PooledHandler()
