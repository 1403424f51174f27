"""What is large either works, or is refused with the limit and what to do."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from arena.admin import uploads
from games.models import Game
from tests.support.bots import bot_game
from tests.support.desk import Screen, said


def upload(client, contents, **options):
    files = [SimpleUploadedFile(f"{n}.json", content) for n, content in enumerate(contents)]
    return client.post(reverse("admin:arena_match_add"), {"logs": files}, follow=True, **options)


def test_hundreds_of_files_are_read_and_every_refused_one_is_counted(editor):
    told = said(
        upload(editor, [*[b"no game"] * 300, bot_game("quick-6").model_dump_json().encode()])
    )
    assert "1 game imported, 0 already stored, 300 refused" in told
    assert "280 more were not imported" in told
    assert Game.objects.count() == 1


def test_too_many_files_are_refused_with_the_limit(editor):
    refused = upload(editor, [b""] * 1001, headers={"Accept-Language": "zh-CN"})
    assert refused.status_code == 413
    assert "1,000 个文件" in refused.text and "zip" in refused.text


def test_too_many_bytes_are_refused_with_the_limit(editor, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_BYTES", 2**20)
    assert "at most 1 MB" in str(upload(editor, [b" " * 2**20, b" "]).context["form"].errors)


@pytest.mark.parametrize(
    ("fields", "limit"),
    [({"models": [1] * 10_001}, "10,000 fields"), ({"evidence": "证" * 900_000}, "2.5 MB of text")],
    ids=["fields", "text"],
)
def test_a_form_that_is_too_long_is_refused_with_the_limit(editor, fields, limit):
    refused = editor.post(reverse("admin:games_game_debate"), fields)
    assert refused.status_code == 413 and limit in refused.text


def test_a_review_of_more_than_a_thousand_fields_is_saved(editor, draft):
    screen = Screen(editor, draft)
    screen.fields |= {f"spare-{number}": "" for number in range(1000)}
    assert "The draft is saved" in said(screen.press(own_tags="long"))
