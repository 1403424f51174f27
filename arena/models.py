"""Django looks for an app's models here. Each package keeps its own."""

import arena.partners.models
import arena.pipeline.jobs.models
import arena.publishing.models
import arena.seats.models  # noqa: F401
