import re

from tests.conftest import Wolfcast

SLOW_TO_IMPORT = {
    *("numpy", "jinja2", "PIL", "httpx", "litellm", "celery", "rich.console"),
    *("django.contrib.admin", "django.db.migrations.executor", "arena.pipeline.stages.game"),
}


def test_commands_that_only_read_load_neither_the_site_nor_the_workers(wolfcast):
    [game] = wolfcast.json("play", "--board", "quick-6")
    wolfcast.env["PYTHONVERBOSE"] = "1"
    for command in (["list_games"], ["export_game", game["id"]], ["verify", game["id"]]):
        imported = {*re.findall(r"^import '(.+?)'", wolfcast(*command).stderr, re.M)}
        assert "games.models" in imported
        assert not imported & SLOW_TO_IMPORT, command


def test_a_home_that_a_reading_command_made_serves_the_desk(tmp_path):
    wolfcast = Wolfcast(tmp_path)
    assert "No game" in wolfcast("list_games").stderr
    count = "from django.contrib.sessions.models import Session; print(Session.objects.count())"
    assert wolfcast.python(count) == "0"
