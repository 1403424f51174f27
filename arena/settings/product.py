from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from arena.home import last_address, prepare_home
from arena.settings.environment import email, flag, number, text


def _site_url() -> str:
    url = text("WOLFCAST_SITE_URL", last_address(WOLFCAST_HOME)).rstrip("/")
    try:
        parts = urlsplit(url)
        origin = f"{parts.scheme}://{parts.netloc}"
        if (
            url == origin
            and parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
        ):
            return origin
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"WOLFCAST_SITE_URL is {url!r}, and must be like https://example.org, without a path"
    )


WOLFCAST_HOME = prepare_home(text("WOLFCAST_HOME", platformdirs.user_data_dir("wolfcast")))
WOLFCAST_SITE_URL = _site_url()
WOLFCAST_LEASE_SECONDS = number("WOLFCAST_LEASE_SECONDS", 30)

WOLFCAST_OPEN_SEATS = number("WOLFCAST_OPEN_SEATS", 0, least=0)

WOLFCAST_VOICES_DIR = text("WOLFCAST_VOICES_DIR")
WOLFCAST_VOICE_ENGINE = text("WOLFCAST_VOICE_ENGINE", "offline")
WOLFCAST_FONT = text("WOLFCAST_FONT")

WOLFCAST_PODCAST_TITLE = text("WOLFCAST_PODCAST_TITLE")
WOLFCAST_PODCAST_AUTHOR = text("WOLFCAST_PODCAST_AUTHOR", "Wolfcast")
WOLFCAST_PODCAST_EMAIL = email("WOLFCAST_PODCAST_EMAIL")

WOLFCAST_WRITER_MODEL = text("WOLFCAST_WRITER_MODEL")
WOLFCAST_CHECKER_MODEL = text("WOLFCAST_CHECKER_MODEL")
WOLFCAST_READER_MODEL = text("WOLFCAST_READER_MODEL")
WOLFCAST_JUDGE_MODEL = text("WOLFCAST_JUDGE_MODEL")
WOLFCAST_JUDGE_OWN_GAMES = flag("WOLFCAST_JUDGE_OWN_GAMES")
WOLFCAST_MODEL_TIMEOUT: float = number("WOLFCAST_MODEL_TIMEOUT", 300)
WOLFCAST_MODEL_RETRIES = number("WOLFCAST_MODEL_RETRIES", 5, least=0)
