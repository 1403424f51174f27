from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.desk import client_of, staff
from tests.support.matches import drafted, published
from tests.support.story_writer import Newsroom, good_draft, known_game


@pytest.fixture
def editor(db):
    return client_of(staff("editor"))


@pytest.fixture
def publisher(db):
    return client_of(staff("publisher"))


@pytest.fixture
def operator(db):
    return client_of(staff("operator"))


@pytest.fixture
def draft(db):
    return drafted(known_game())


@pytest.fixture
def live(db):
    return published(known_game(), audio=True)


@pytest.fixture
def pass_time(monkeypatch):
    now = timezone.now
    return lambda **span: monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**span))


@pytest.fixture
def newsroom(provider, settings, transactional_db):
    settings.WOLFCAST_WRITER_MODEL = provider.model
    provider.respond = Newsroom(good_draft(known_game()))
    return provider.respond
