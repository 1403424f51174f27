"""The real settings, with a throw-away home so that tests never touch a user's data."""

import atexit
import os
import shutil
import tempfile

os.environ["WOLFCAST_HOME"] = tempfile.mkdtemp(prefix="wolfcast-test-")
atexit.register(shutil.rmtree, os.environ["WOLFCAST_HOME"], ignore_errors=True)
# Set, though empty, so that a developer's .env cannot fill them in.
for name in (
    "CELERY_BROKER_URL",
    "WOLFCAST_CACHE_URL",
    "WOLFCAST_CHECKER_MODEL",
    "WOLFCAST_READER_MODEL",
    "WOLFCAST_JUDGE_MODEL",
    "WOLFCAST_PODCAST_AUTHOR",
    "WOLFCAST_PODCAST_EMAIL",
    "WOLFCAST_PODCAST_TITLE",
    "WOLFCAST_SITE_URL",
    "WOLFCAST_STORAGE_URL",
    "WOLFCAST_VOICE_ENGINE",
    "WOLFCAST_WRITER_MODEL",
):
    os.environ[name] = ""
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from arena.settings import *  # noqa: E402, F403
from arena.settings import DATABASES, WOLFCAST_HOME  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # On disk, because threads that share an in-memory SQLite do not wait for each other's locks.
    DATABASES["default"]["TEST"] = {"NAME": str(WOLFCAST_HOME / "test.sqlite3")}
# The test server's threads come and go, and would leave their connections open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
