import json

import pytest

from games.llm.messages import UnusableReply
from games.llm.repair import objects_in
from games.llm.thinking import without_thoughts
from tests.games.werewolf.agents.test_reading import SPEECH, read

# What comes before the thinking, between it and the answer, and after the answer.
TAGGED = [
    ("<think>", "</think>", ""),
    ("<Thinking>", "</Thinking>", ""),
    ("<think>\n", "\n</think>\n<answer>\n", "\n</answer>"),
    ("<mm:think>", "</mm:think>", ""),
    ("<seed:think>", "</seed:think>", ""),
    ("<think:opensource>", "</think:opensource>", ""),
    ("<ifm|think_fast>", "</ifm|think_fast>", ""),
    ("[THINK]", "[/THINK]", ""),
    ("◁think▷", "◁/think▷", ""),
    (
        "<|open|>think<|sep|>",
        "<|close|>think<|sep|><|open|>response<|sep|>",
        "<|close|>response<|sep|>",
    ),
    (
        "<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>",
        "<|return|>",
    ),
    ("analysis", "assistantfinal", ""),
    ("<|channel>thought\n", "<channel|>", "<turn|>"),
    ("<unused94>thought\n", "<unused95>", ""),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    ("<|inner_prefix|>", "<|inner_suffix|>", ""),
    ("<|think|>", "<|end|><|begin|>assistant<|content|>", ""),
    ("<|think:start|>", "<|think:end|>", ""),
    ("<|content_thinking|>", "<|end_message|><|message_model|><|content_text|>", "<|end_message|>"),
    ("to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    ("<|plamo:begin_think:plamo|>", "<|plamo:end_think:plamo|>", ""),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>", "<|end_of_solution|>"),
    ("[unused16]", "[unused17]", ""),
]
WORDED = [
    ("Here is my thought process:", "Here is my response:", ""),
    ("Here's my thought process:", "Here's my response:", ""),
    ("Here are my reasoning steps:\n", "[BEGIN FINAL RESPONSE]", "[END FINAL RESPONSE]"),
]
DRAFTS = ['Maybe {"target": "2"}. Or {"target": 1}? ', 'Maybe {"target": "2"}. {"reasoning": "He ']


@pytest.mark.parametrize(("before", "between", "after"), TAGGED + WORDED)
def test_the_answer_is_the_one_after_the_thinking(before, between, after):
    for drafts in DRAFTS:
        for answer in ('{"target": 3}', '{"reasoning": "He said "me".", "target": "3"}', "3"):
            for opening in (before, ""):
                assert read(opening + drafts + between + answer + after).target == 3
    assert without_thoughts(f"{before}Hmm.{between}Yes.{after}") == "Yes."


@pytest.mark.parametrize("before", [fence[0] for fence in TAGGED + WORDED])
def test_thinking_that_is_never_closed_holds_no_answer(before):
    assert objects_in(before + 'Maybe {"target": 2}') == []


def test_a_draft_is_no_answer_even_if_none_follows():
    assert objects_in('Maybe {"target": 2}. <answer>{"target": "') == []
    assert {"target": 2} not in objects_in('{"target": 2} ' * 500 + '</think>{"target": 3}')


def test_thinking_ends_only_at_its_own_tag():
    reply = '[THINK]Not </think>, nor <answer>{"target": 2}</answer>.'
    assert objects_in(reply) == []
    assert objects_in(reply + '[/THINK]{"target": 3}') == [{"target": 3}]


@pytest.mark.parametrize(("before", "between", "after"), TAGGED + WORDED)
def test_a_speech_that_mentions_the_tags_is_whole_or_refused(before, between, after):
    for said in (
        f"He wrote {before} and left.",
        f"He wrote {between} and left.",
        f"He wrote {before}I lie{between} So he does.",
        f"{before} and {between} are what he wrote.",
        f"{before}和{between}是他写的。",
    ):
        try:
            assert read({"text": said}, SPEECH).text == said
        except UnusableReply as fault:
            assert "thinking tags" in str(fault)


def test_tags_in_the_reasoning_and_ordinary_words_in_a_speech_are_only_text():
    said = "Here is my thought process: 3 lied. Here is my response: vote 3."
    answer = read(json.dumps({"reasoning": "He wrote [/THINK] <think>", "text": said}), SPEECH)
    assert (answer.reasoning, answer.text) == ("He wrote [/THINK] <think>", said)


def test_thinking_that_a_speech_starts_with_is_not_spoken():
    assert read({"text": "<mm:think>I am a wolf</mm:think>我是好人。"}, SPEECH).text == "我是好人。"
