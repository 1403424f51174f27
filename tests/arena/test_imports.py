"""LiteLLM takes seconds and a quarter of a gigabyte to import, and a voice engine not much less."""

EVERYTHING_LIGHT = """
import sys
from django.core.management import call_command, get_commands, load_command_class
from django.test import Client
from games.models import Game

for name, app in get_commands().items():
    if app == "arena":
        load_command_class(app, name)
call_command("play", "--board", "quick-6", "--publish")
game = Game.objects.get().pk
for command in ("verify", "score", "export_game"):
    call_command(command, game)
call_command("leaderboard")
for path in ("/", f"/matches/{game}/", "/podcast.xml", "/api/v1/matches/", "/admin/login/"):
    assert Client(headers={"host": "localhost"}).get(path).status_code == 200, path
print(*{name.partition(".")[0] for name in sys.modules})
"""


def test_pages_and_bot_games_load_neither_litellm_nor_a_voice_engine(wolfcast):
    wolfcast.env["WOLFCAST_VOICE_ENGINE"] = "none"
    loaded = set(wolfcast.python(EVERYTHING_LIGHT).splitlines()[-1].split())
    assert "django" in loaded
    assert not loaded & {"litellm", "onnxruntime", "piper", "misaki", "edge_tts", "boto3"}
