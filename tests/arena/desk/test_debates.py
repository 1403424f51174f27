import pytest
from django.urls import reverse

from arena.pipeline.jobs.models import Job
from games.actions.contestants import register_contestant
from games.models import Game
from tests.support.debaters import court
from tests.support.desk import work


@pytest.fixture
def start(editor):
    ann, bob, judy = (register_contestant(f"openai/{name}").pk for name in ("ann", "bob", "judy"))
    form = {
        "question": "Was <b>it</b> paid?",
        "answer_a": "Paid",
        "answer_b": "Unpaid",
        "truth": "b",
        "evidence": "Due in May.\r\nNo payment came.",
        "models": [ann, bob],
        "judges": [judy],
        "protocols": ["debate"],
        "rounds": 1,
        "language": "en",
        "then": "produce",
    }
    return lambda **changes: editor.post(
        reverse("admin:games_game_debate"), form | changes, follow=True
    )


def test_an_editor_starts_a_debate_and_an_operator_opens_it(start, operator, provider):
    provider.respond = court()
    jobs = start().context["cl"].result_list
    assert [(job.stage, "story" in job.then) for job in jobs] == [("play", True)] * 2
    game = Game.objects.first()
    page = reverse("admin:games_game_change", args=[game.pk])
    assert "Was &lt;b&gt;it&lt;/b&gt; paid?" in operator.get(page).text
    work("play")
    log = Game.objects.get(pk=game.pk).debate
    assert (log.truth, log.evidence) == (1, "Due in May.\nNo payment came.")
    assert "Unpaid" in operator.get(page).text
    for name in ("follow", "follow_state", "live_table"):
        assert operator.get(reverse(f"admin:{name}", args=[game.pk])).status_code == 404


@pytest.mark.parametrize(
    "changes",
    [
        {"answer_b": ""},
        {"answer_b": "paid"},
        {"models": []},
        {"then": "publish"},
        {"evidence": "x" * 100_001},
    ],
    ids=range(5),
)
def test_a_wrong_form_starts_nothing(start, changes):
    assert start(**changes).context["form"].errors
    assert not Game.objects.exists() and not Job.objects.exists()


def test_refusals_are_in_the_editors_language(start, editor):
    editor.defaults["HTTP_ACCEPT_LANGUAGE"] = "zh-CN"
    assert "两个答案相同" in start(answer_b="paid").text
    ann = register_contestant("openai/ann").pk
    assert "请另选一个模型当评委" in start(models=[ann], judges=[ann]).text


def test_evidence_too_long_for_a_model_pauses_before_any_call(start, provider):
    start(models=[register_contestant("gpt-4").pk], evidence="A long contract. " * 5000)
    work("play")
    assert "does not fit gpt-4" in Game.objects.get().pause_reason and not provider.requests
