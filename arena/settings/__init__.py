"""Settings, from the environment or a `.env` in the working folder. See docs/settings.md."""

from arena.settings.api import *  # noqa: F403
from arena.settings.desk import *  # noqa: F403
from arena.settings.product import *  # noqa: F403
from arena.settings.project import *  # noqa: F403
from arena.settings.security import *  # noqa: F403
from arena.settings.services import *  # noqa: F403
