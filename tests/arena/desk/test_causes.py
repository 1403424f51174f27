"""Each real failure reaches the desk with the code that chooses its advice."""

import json
from typing import get_args

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from arena.admin.causes import ADVICE
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from games.core.errors import Code
from games.models import Contestant
from tests.support.bots import bot_game
from tests.support.desk import said, work
from tests.support.provider import Fault

CHINESE = {"Accept-Language": "zh-CN"}


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (Fault(401), "密钥缺失或有误"),
        (Fault(402), "请充值"),
        (Fault(404), "找不到这个模型"),
        (Fault(400), "拒绝了请求"),
        (Fault(503), "请稍后重试"),
        ("not JSON", "回答无法使用"),
    ],
)
def test_a_providers_fault_is_explained_in_chinese(
    transactional_db, operator, provider, reply, advice
):
    provider.respond = lambda request: reply
    submit(["try"], str(Contestant.objects.create(name="Ada", model=provider.model).pk))
    work("try")
    assert advice in operator.get("/admin/", headers=CHINESE).text


@pytest.mark.parametrize(("price", "advice"), [(1, "预算已用完"), (None, "填好价格")])
def test_a_budget_that_stops_a_game_is_explained(
    transactional_db, operator, provider, price, advice
):
    prices = {"input_price": price, "output_price": price}
    Contestant.objects.create(name="Ada", model=provider.model, **prices)
    fields = {"board": "quick-6", "language": "en", "then": "score", "people": 0, "budget": 0}
    game = operator.post(reverse("admin:games_game_add"), fields | {"models": ["Ada"]}).url
    work("play")
    assert advice in operator.get(game, headers=CHINESE).text


def test_an_unforeseen_cause_is_framed_and_stays_text(editor, draft):
    job = Job.objects.create(
        stage="voice", game=draft.game, subject=draft.pk, status="failed", error="<b>odd</b>"
    )
    page = editor.get(reverse("admin:arena_job_change", args=[job.pk]), headers=CHINESE).text
    assert "转给运维" in page
    assert "&lt;b&gt;odd" in page


def test_each_refused_upload_says_what_to_do(editor):
    log = json.loads(bot_game("quick-6").model_dump_json())
    files = {
        "damaged.txt": (b"Hello", "不是 Wolfcast 支持的"),
        "a.json": (b'{"format": "wolfc', "请重新导出"),
        "b.json": (json.dumps(log | {"version": 99}).encode(), "更新版本"),
        "c.json": (json.dumps(log | {"events": log["events"][:-1]}).encode(), "对局未结束"),
    }
    for name, (content, advice) in files.items():
        upload = {"logs": SimpleUploadedFile(name, content)}
        told = said(editor.post(reverse("admin:arena_match_add"), upload, headers=CHINESE))
        assert f"{name} 未能导入" in told
        assert advice in told


def test_every_code_has_its_advice():
    assert ADVICE.keys() == set(get_args(Code))


def test_a_providers_words_do_not_choose_the_advice(transactional_db, operator, provider):
    provider.respond = lambda request: Fault(503, "upstream says: the budget is reached")
    submit(["try"], str(Contestant.objects.create(name="Ada", model=provider.model).pk))
    work("try")
    page = operator.get("/admin/", headers=CHINESE).text
    assert "请稍后重试" in page
    assert "预算已用完" not in page


def test_a_files_content_does_not_choose_the_advice(editor):
    log = json.loads(bot_game("quick-6").model_dump_json())
    log["players"][0]["role"] = "damaged"
    upload = {"logs": SimpleUploadedFile("a.json", json.dumps(log).encode())}
    assert "请重新导出" not in said(
        editor.post(reverse("admin:arena_match_add"), upload, headers=CHINESE)
    )
