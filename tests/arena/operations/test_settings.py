import re
import subprocess
import sys

import pytest

from arena.settings import services
from tests.conftest import ROOT


def read_setting(wolfcast, name):
    """In a process of its own, but without Django's start."""
    code = f"import arena.settings as settings; print(settings.{name})"
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=wolfcast.folder,
        env=wolfcast.env | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_an_env_file_is_read_as_people_save_it(wolfcast, encoding):
    text = '# 这是我们要用的字体。\r\nexport WOLFCAST_FONT = "/字体/a$b #1.ttf"  # 注释\r\n'
    (wolfcast.folder / ".env").write_bytes(text.encode(encoding))
    result = read_setting(wolfcast, "WOLFCAST_FONT")
    assert result.stdout == "/字体/a$b #1.ttf\n"
    assert (".env: read as " in result.stderr) == (encoding != "utf-8-sig")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://nobody"),
        ("DATABASE_URL", "postgres://wolfcast:pass@127.0.0.1/word@127.0.0.1/wolfcast"),
        ("WOLFCAST_STORAGE_URL", "s3://"),
        ("CELERY_BROKER_URL", "localhost:6379"),
        ("WOLFCAST_LEASE_SECONDS", "soon"),
        ("WOLFCAST_PODCAST_EMAIL", "li at example.org"),
        ("WOLFCAST_DEBUG", "maybe"),
        ("WOLFCAST_SITE_URL", "example.org"),
        ("WOLFCAST_TIME_ZONE", "Mars/Olympus"),
    ],
)
def test_a_wrong_setting_is_named(wolfcast, name, value):
    wolfcast.env[name] = value
    assert wolfcast("play", ok=False).stderr.startswith(f"Error: {name} ")


def test_an_https_address_passes_the_deployment_checks(wolfcast):
    wolfcast.env["WOLFCAST_SITE_URL"] = "https://wolfcast.example.org"
    assert "no issues" in wolfcast("check", "--deploy", "--fail-level", "WARNING").stdout
    assert read_setting(wolfcast, "SECURE_SSL_HOST").stdout == "wolfcast.example.org\n"


def test_every_variable_is_in_the_manual():
    source = "".join(path.read_text() for path in (ROOT / "arena/settings").glob("*.py"))
    read = set(re.findall(r'\("((?:WOLFCAST|DATABASE|CELERY)_\w+)"', source))
    described = set(re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text(), re.M))
    assert "WOLFCAST_HOME" in read
    assert read <= described


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://u:p%40%2F+s@db:5433/w", {"USER": "u", "PASSWORD": "p@/+s", "PORT": "5433"}),
        ("postgresql://u@[::1]/w", {"HOST": "::1", "NAME": "w"}),
        ("postgres://u@a:1,b:2/w", {"HOST": "a,b", "PORT": "1,2"}),
        ("postgres://u@%2Frun%2Fpg/w", {"HOST": "/run/pg", "NAME": "w"}),
        ("postgres://u:p@//cloudsql/a:b:c/w", {"HOST": "/cloudsql/a:b:c", "NAME": "w"}),
        (
            "postgres://db/w?sslmode=require&conn_max_age=9&disable_server_side_cursors=True",
            {
                "OPTIONS": {"connect_timeout": 10, "sslmode": "require"},
                "DISABLE_SERVER_SIDE_CURSORS": True,
            },
        ),
        ("sqlite:////srv/my%20data/w.sqlite3", {"NAME": "/srv/my data/w.sqlite3"}),
        ("sqlite:///w.sqlite3", {"NAME": "w.sqlite3"}),
    ],
)
def test_a_databases_url_is_read(monkeypatch, url, expected):
    monkeypatch.setenv("DATABASE_URL", url)
    assert expected.items() <= services._database().items()
