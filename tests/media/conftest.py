import socket

import pytest


@pytest.fixture
def home(settings, tmp_path, db):
    """Clips and files of the test's own, and the voice that needs no download."""
    settings.WOLFCAST_HOME = tmp_path
    settings.MEDIA_ROOT = tmp_path / "files"
    settings.WOLFCAST_VOICE_ENGINE = "espeak"
    settings.WOLFCAST_VOICES_DIR = ""
    return tmp_path


@pytest.fixture
def dead_hub(monkeypatch, tmp_path):
    """An empty cache, and a model hub on loopback that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr("media.voices.files.HUB_PATIENCE_SECONDS", 0.2)
        yield server
