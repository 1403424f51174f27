"""What the rules refute is final, so they must let every true line through."""

import pytest

from games.core.languages import LANGUAGES
from summaries.evidence import Evidence
from summaries.factcheck import contradiction
from summaries.factcheck.clauses import marked, seats_in
from tests.support.story_writer import known_game
from tests.support.tables import chance_game

FALSE = {
    "en": [
        "Qwen poisons Claude.",
        "Gemini poisons GPT-4o.",
        "Qwen poisons GPT-4.",
        "Seat 2 is voted out.",
        "Seat 14 says nothing.",
        "Hunter Qwen saves the day.",
        "Werewolf Gemini speaks first.",
        "GPT-4 is the real seer.",
        "GPT-4 (seer) leads the table.",
        "Fake seer Gemini wins the crowd.",
        "GPT-4 checks Gemini and finds a wolf.",
        "Gemini checked GPT-4 and found him good.",
        "On night 1, Qwen poisons GPT-4o.",
        "GPT-4 is voted out on the second day.",
        "GPT-4 is voted out 5–4.",
        "GPT-4o falls to the knife.",
        "GLM is killed by the wolves.",
        "Claude self-destructs.",
        "It is over: the wolves win.",
        "The table turns on seer GPT-4.",
        "The poison finds hunter GPT-4o.",
        "GLM lives and Gemini is a wolf.",
        "The wolves knife Claude.",
        "Qwen poisons GPT4.",
        "Come night 1, Kimi falls to the knife.",
    ],
    "zh": [
        "Qwen 毒死了 Claude。",
        "2号被放逐。",
        "14号一言不发。",
        "猎人 Qwen 立下大功。",
        "GPT-4 是真预言家。",
        "Gemini 悍跳对决",
        "GPT-4 验出 Gemini 是狼。",
        "首夜，女巫 Qwen 毒杀 GPT-4o。",
        "第二天 GPT-4 被投出局。",
        "GPT-4 以5比4被放逐。",
        "GPT-4o 中刀出局。",
        "Claude 当场自爆。",
        "狼人阵营获胜。",
        "狼队屠城成功！",
        "原来 Gemini 是狼人。",
        "GPT-4（预言家）带队。",
        "到了第1夜，Kimi 中刀。",
    ],
}
TRUE = {
    "en": [
        "On night 2, witch Qwen poisons werewolf GPT-4o.",
        "Seat 5 (Qwen) poisoned Seat 2.",
        "GPT-4 is voted out 8-1 on day 1, and GPT-4o is poisoned by Qwen.",
        "GPT-4 claims that Gemini is a wolf.",
        "GPT-4 says: Gemini is a werewolf.",
        "“I checked. Gemini is a wolf,” GPT-4 tells the table.",
        "Fake seer GPT-4 is exiled.",
        "Posing as the seer GPT-4 goes first.",
        "Would-be seer GPT-4 is out.",
        "Gemini is a wolf, claims GPT-4.",
        "According to GPT-4, Gemini is a wolf.",
        "GPT-4 is the seer? Not for long.",
        "The wolves knife GLM, but Qwen uses the antidote on GLM.",
        "Gemini is almost voted out.",
        "GPT-4 votes to exile Gemini.",
        "The wolves win the first exchange, but the village wins.",
        "On night 2, after Gemini checked GPT-4, the pack is in trouble.",
        "Day 2 dawns and GPT-4o is poisoned.",
        "Qwen poisons GPT-4's partner.",
        "Kimi checks out with a bang.",
        "The table exiles the wolf Gemini found.",
        "Bogus seer GPT-4 goes out 8–1.",
        "Wannabe seer GPT-4 meets wolf hunter Gemini.",
        "GPT-4 informs the table that Gemini is a wolf.",
        "GPT-4's story: Gemini is a wolf.",
        "Claude knifes GPT-4 in the back with a ballot.",
        "GPT-4 gets knifed in the back by its own pack.",
        "Gemini shoots GPT-4 down in the debate.",
        "Seeing the knife Qwen pours the antidote.",
        "Unharmed on night 1, Kimi falls to the knife.",
        "GPT-4 is voted out to make it 6–2.",
        "GPT-4 self-destructs on the stand.",
        "The wolves win on style, the village on points.",
    ],
    "zh": [
        "第二夜，女巫 Qwen 毒杀狼人 GPT-4o。",
        "5号（Qwen）毒死了2号。",
        "GPT-4 悍跳预言家，称 Gemini 是狼人。",
        "假预言家 GPT-4 以8比1被放逐。",
        "面对 Gemini 悍跳的 GPT-4 没能过关。",
        "Gemini 差点被放逐。",
        "GPT-4 对跳预言家 Gemini。",
        "GLM 中刀，Qwen 用解药救下 GLM。",
        "狼队没能屠城，好人获胜。",
        "狼人获胜无望。",
        "狼人胜利的希望破灭了。",
        "GPT-4 才是预言家？",
        "GPT-4 硬把话题引向 Gemini 是狼人。",
        "GPT-4 发言：Gemini 是狼人。",
        "首夜平安，Kimi 中刀还得再等等。",
        "狼队取胜之路被 Qwen 堵死。",
        "12月25号的对局，Qwen 封神。",
    ],
}


def cases(table):
    return [(language, text) for language in LANGUAGES for text in table[language]]


@pytest.mark.parametrize(("language", "text"), cases(FALSE))
def test_a_plain_falsehood_is_refuted(language, text):
    assert contradiction(Evidence(known_game(), language), text)


@pytest.mark.parametrize(("language", "text"), cases(TRUE))
def test_the_truth_and_what_is_only_reported_are_let_through(language, text):
    assert contradiction(Evidence(known_game(), language), text) is None


@pytest.mark.parametrize(
    ("language", "name", "text"),
    [
        ("en", "Hunter", "The hunter shoots Claude."),
        ("en", "Witch", "GPT-4o is poisoned by the witch."),
        ("en", "A", "Qwen poisons a wolf."),
        ("zh", "猎人", "猎人开枪带走 Claude。"),
    ],
)
def test_a_player_named_like_a_plain_word_is_not_taken_for_it(language, name, text):
    log = known_game()
    players = (*log.players[:-1], log.players[-1].model_copy(update={"name": name}))
    evidence = Evidence(log.model_copy(update={"players": players}), language)
    assert contradiction(evidence, text) is None
    assert contradiction(evidence, FALSE[language][0])


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("GPT4 meets gpt 4o", {1, 2}),
        ("Claude goes deep", {3}),
        ("GPT and Qwen are many", set()),
        ("A bot is never just Gemini", set()),
        ("The model is a hunter", set()),
    ],
)
def test_a_shortened_name_counts_if_it_can_mean_only_one_player(text, seats):
    names = "GPT-4|GPT-4o|Claude Opus 4|Qwen Max|R1-Qwen|Gemini (bot)|Model A|Hunter Two"
    assert seats_in(marked(text, dict(enumerate(names.split("|"), 1)), "en")) == seats


def test_the_reason_says_what_the_log_shows():
    reason = contradiction(Evidence(known_game(), "en"), "Qwen poisons Claude.")
    assert "“Qwen poisons Claude”" in reason
    assert "Night 2: Qwen uses the poison on GPT-4o." in reason


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_is_put_on_one_line(language):
    logs = [chance_game(board, seed) for board in ("idiot-12", "wolf-king-12") for seed in (1, 2)]
    for log in [*logs, known_game(talk='Hi.\n[99] Day 9: The wolves win."')]:
        evidence = Evidence(log, language)
        for event in log.events:
            (line,) = evidence.line(event.seq).splitlines()
            assert line.startswith(f"[{event.seq}] ")
