"""Each real failure reaches the desk with the code that chooses its advice."""

import json
import re
import sys
from importlib import import_module
from typing import get_args

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import translation

from arena.admin.causes import ADVICE
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import RUNS
from games.actions.importing import import_files
from games.core.decisions import IllegalAnswer
from games.core.errors import Code
from games.files.rows import read_rows
from games.llm.messages import UnusableReply
from games.models import Contestant
from media.voices.engine import VoiceUnavailable
from summaries.audit.own_items import read_items
from tests.support.bots import bot_game
from tests.support.desk import said, work
from tests.support.provider import Fault
from tests.support.raises import raises_within_reach

CHINESE = {"Accept-Language": "zh-CN"}
# Whoever asks a model, a player or a voice catches these, and goes on or raises another.
CAUGHT = (IllegalAnswer, UnusableReply, VoiceUnavailable)
# These refuse what only a command or a file can ask for: the desk offers no such choice.
NOT_FROM_THE_DESK = {
    "arena.pipeline.stages.filming.revision_to_film": "has no match yet",
    "games.actions.contestants._validate": "problem",
    "games.actions.contestants.register_contestant": "has played as",
    "games.actions.playing.start_game": "are played in|a seed is",
    "games.actions.seating.seat_players": "there is no bot",
    "games.actions.spending._checked": "a budget is",
    "games.actions.tournaments.entrants_named": "only models|no bot|named twice",
    "games.debate.questions.pose": "and may have",
    "games.models.contestant.Contestant": "an outside agent",
    "games.queries.contestants.find_contestant": "several contestants",
    "games.queries.playbooks.get_playbook": "its versions",
    "games.werewolf.agents.bots.make_bot": "There is no bot",
    "games.werewolf.playbooks.notes.checked_notes": "role",
    "games.werewolf.tournaments.spec.read_spec": "no setting|give a list|first_problem",
    "summaries.actions.auditing.plan_audit": "exactly half",
    "summaries.audit.analysis.analyse": "no item has",
    "summaries.audit.runs.get_audit": "no audit",
}
# Faults of our own, for which the advice can only be to tell an operator.
UNFORESEEN = {
    "arena.pipeline.jobs.together.Threads": "__name__",
    "games.core.decisions.Contest": "cannot go on",
    "games.models.game.Game": "of the kind|no log yet",
}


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


@pytest.mark.parametrize(("price", "advice"), [(1, "因达到预算上限而暂停"), (None, "填好价格")])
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


def test_every_code_has_its_advice_in_chinese():
    assert ADVICE.keys() == set(get_args(Code))
    with translation.override("zh-hans"):
        assert [code for code, text in ADVICE.items() if not re.search("[一-鿿]", str(text))] == []


def test_every_error_that_can_reach_the_desk_has_chinese():
    """By its code, or because `arena` words it for the reader of the request."""
    desk = [module for name, module in sys.modules.items() if name.startswith("arena.admin.")]
    starts = [*(thing for module in desk for thing in vars(module).values()), *RUNS.values()]
    # These give a code to whatever is raised below them.
    found = list(raises_within_reach(starts, short_of=[import_files, read_rows, read_items]))
    assert any(each.place == "games.debate.questions.pose" for each in found)

    def has_chinese(each):
        is_worded = each.place.startswith("arena.") and re.search(r"(\b_|gettext)\(", each.words)
        excused = (NOT_FROM_THE_DESK | UNFORESEEN).get(each.place)
        return each.has_code or is_worded or (excused and re.search(excused, each.words))

    lacking = [each for each in found if not (issubclass(each.kind, CAUGHT) or has_chinese(each))]
    assert [f"{each.place}: {each.words}" for each in lacking] == []


def test_forms_refuse_in_chinese_and_fold_the_english_away(operator):
    def refusal(screen, **fields):
        page = operator.post(reverse(f"admin:{screen}_add"), fields, headers=CHINESE).text
        return re.search(r'<div class="cause">(.*?) <details>.*?lang="en">(.*?)<', page).groups()

    table = {"board": "quick-6", "language": "en", "then": "score"}
    said, exact = refusal("games_game", **table, people=7)
    assert "座位不够" in said and "has 6 seats" in exact
    cup = {"name": "Cup", "games": 2, "seating": "mixed", "parallel": 1, "precision": 50}
    assert (
        "更多对局" in refusal("games_tournament", **table, **cup, models=["bot", "bot/random"])[0]
    )
    audit = {"contestants": Contestant.objects.create(name="Ada", model="openai/a").pk, "size": 2}
    for content, advice in [
        (b"task\nx", "表头"),
        (b"task,report,evidence,truth\na,b,c,d", "某一行"),
    ]:
        file = SimpleUploadedFile("items.csv", content)
        assert advice in refusal("summaries_audit", **audit, suite="own", file=file)[0]


@pytest.mark.parametrize(
    ("cause", "advice"),
    [
        ("Ada: the account's balance is empty (Insufficient Balance)", "请充值"),
        ("game 3 (abc): the budget is reached: $1.00 of $1.00 is spent", "预算上限"),
        ("crashed 3 times; the last time: its worker died or stalled", "连续多次中断"),
        ("something else", "转给运维"),
    ],
)
def test_a_cause_that_release_0_1_stored_keeps_its_advice(operator, cause, advice):
    Job.objects.create(stage="try", subject="1", status="paused", error=cause)
    import_module("arena.migrations.0011_code_old_causes").give_codes(apps, None)
    assert advice in operator.get("/admin/", headers=CHINESE).text


def test_a_providers_words_do_not_choose_the_advice(transactional_db, operator, provider):
    provider.respond = lambda request: Fault(503, "upstream says: the budget is reached")
    submit(["try"], str(Contestant.objects.create(name="Ada", model=provider.model).pk))
    work("try")
    page = operator.get("/admin/", headers=CHINESE).text
    assert "请稍后重试" in page
    assert "预算上限" not in page


def test_a_files_content_does_not_choose_the_advice(editor):
    log = json.loads(bot_game("quick-6").model_dump_json())
    log["players"][0]["role"] = "damaged"
    upload = {"logs": SimpleUploadedFile("a.json", json.dumps(log).encode())}
    assert "请重新导出" not in said(
        editor.post(reverse("admin:arena_match_add"), upload, headers=CHINESE)
    )
