import pytest

from games.actions.calling import ask
from games.actions.contestants import register_contestant
from games.core.errors import WolfcastError
from games.work import Work
from summaries.actions import appointing
from summaries.factcheck.checker import Case, Checker, Remedies, messages_for
from summaries.models.judging import Appointment

pytestmark = pytest.mark.django_db

CASE = Case("Seat 5 is the seer.", 'Seat 5 says: "I am the seer."')


def finding(provider, reply, third_answer=True):
    provider.respond = lambda request: reply
    checker = Checker(register_contestant(provider.model), Remedies(third_answer=third_answer))
    return ask(checker.question(CASE), Work())


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ({"reason": "Shown.", "verdict": "true"}, "supported"),
        ({"verdict": False}, "contradicted"),
        ('```json\n{"reason": null, "verdict": "Not established"}\n```', "not_established"),
        ('<think>{"verdict": "true"}</think>{"verdict": "false"}', "contradicted"),
    ],
)
def test_replies_are_read_as_models_write_them(provider, reply, outcome):
    assert finding(provider, reply).outcome == outcome


@pytest.mark.parametrize(
    "reply",
    [
        "That is true.",
        {"verdict": "mostly true"},
        '{"verdict": "false"} or perhaps {"verdict": "true"}',
        '{"verdict": "false", "verdict": "true"}',
    ],
)
def test_an_unclear_reply_is_no_verdict(provider, reply):
    assert finding(provider, reply) is None


def test_a_reason_is_kept_whole(provider):
    reason = 'The log has "seer", "witch", and no more. ' * 20 + "So no."
    assert finding(provider, f'{{"reason": "{reason}", "verdict": "false"}}').reason == reason


def test_the_third_answer_is_neither_offered_nor_taken_when_it_is_off(provider):
    assert finding(provider, {"verdict": "not_established"}, third_answer=False) is None
    assert "not_established" not in provider.requests[0].prompt + str(provider.requests[0].schema)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_remedy_changes_the_instructions_and_not_the_material(language):
    case = Case("claim", "evidence", language=language)
    prompts = [messages_for(case, Remedies(n, t)) for n in (False, True) for t in (False, True)]
    assert len({system["content"] for system, _ in prompts}) == 4
    assert len({material["content"] for _, material in prompts}) == 1


def test_without_a_checker_the_writer_checks_itself(settings):
    assert appointing.appointed_checker(appointing.appointed_writer()) is None
    settings.WOLFCAST_WRITER_MODEL = "openai/pen"
    writer = appointing.appointed_writer()
    assert appointing.appointed_checker(writer) == Checker(writer, Remedies(), self_check=True)

    settings.WOLFCAST_CHECKER_MODEL = "openai/eye"
    assert not appointing.appointed_checker(writer).self_check
    settings.WOLFCAST_CHECKER_MODEL = "openrouter/maker/pen-2025-01-31"
    assert appointing.appointed_checker(writer).self_check


def test_a_stored_choice_wins_over_the_setting(settings):
    settings.WOLFCAST_JUDGE_MODEL = "openai/a, openai/b,openai/a,"
    settings.WOLFCAST_CHECKER_MODEL = "openai/a"
    assert [judge.name for judge in appointing.appointed_judges()] == ["openai/a", "openai/b"]

    chosen = register_contestant("openai/chosen")
    for duty in ("judge", "checker"):
        Appointment.objects.create(duty=duty, contestant=chosen)
    appointing.set_remedies(chosen, Remedies(third_answer=False))
    assert appointing.appointed_judges() == [chosen]
    assert appointing.appointed_checker(None) == Checker(chosen, Remedies(third_answer=False))


@pytest.mark.parametrize("names", ["openai/a,openai/b", "no-such-model"])
def test_a_bad_setting_is_named(settings, names):
    settings.WOLFCAST_WRITER_MODEL = names
    with pytest.raises(WolfcastError, match="WOLFCAST_WRITER_MODEL"):
        appointing.appointed_writer()
