"""A speech is stored whole and alone, or the model is asked again."""

import json
import random

import pytest

from games.llm.messages import UnusableReply
from tests.games.werewolf.agents.test_reading import SPEECH, read

REST = '"claims": {"role": "seer", "checks": []}, "player_beliefs": [{"seat": 2, "camp": "wolves"}]'


def spoken(reply):
    try:
        return read(reply, SPEECH).text
    except UnusableReply:
        return None


@pytest.mark.parametrize(
    "said",
    [
        'Seat 3 said "trust me", "I am clean", and then voted Seat 5.',
        '3号说"相信我"，"我是好人"，然后投了5号。',
        "3号说“相信我”，“我是好人”，然后投了5号。",
        '3号说“相信我"，我不信。',
        'He said "trust me": that is all he has.',
        'He said "trust me", note: he had no reason.',
        'He said "trust me"\n"I am clean"\nand left.',
        'His words were ["me", "clean"], in that order.',
        '"Trust me," he said. Seat 4 is my "target"',
        'He said "trust me, and I never will.',
        "I follow the others' reasoning: 3 lies.",
        "The wolves' plan was 'simple', 'quiet', and isn't working.",
        r"Either\or, he said ¯\_(ツ)_/¯ and \u12.",
        'See http://example.org, "the list", for {his} votes.',
    ],
)
@pytest.mark.parametrize("form", ['{"text": "%s"}', '{"reasoning": "A "lie".", "text": "%s", %%s}'])
def test_quotes_that_lack_their_escapes_are_part_of_the_speech(said, form):
    assert spoken((form % said).replace("%s", REST)) == said


@pytest.mark.parametrize(
    "reply",
    [
        '{"text": "He typed "}" and left."}',
        '{"text": "He typed "} and left.", "claims": null}',
        '{"text": "He said "hi"} and left',
        '{"text": "He said "',
        '{"text": "He said "trust me"',
        '{"text": "He said "trust me", "I am',
        '{"text": "My list: "three": "good", "five": "wolf""}',
        '{"text": "He wrote "no", "target": "5" on it."}',
        '{"text": "He wrote "// five" on it.",\n"claims": null}',
        '{"text": "First half.", "text": "Second half."}',
        '{"text": "First half.", "Text": "Second half."}',
        '{"text": "First half.", "text": "Second ha',
        '{"text": "Hello.", "reasoning": "One.", "reasoning": "Two."}',
        '{"text": "Hello, "plan": "I am a wolf"}',
        '{"text": "Hello.", "I am a wolf"}',
        '{"text": "Hello.", "reasoning" "I am a wolf"}',
        '{"text": Hello, all of you}',
        '{"text": "A draft."} No: {"text": "He said "a": "b" to me."}',
        '{"reasoning": "I could say {"text": "I am a wolf"} but',
    ],
)
def test_a_speech_whose_end_is_in_doubt_is_refused(reply):
    assert spoken(reply) is None


@pytest.mark.parametrize(
    "beliefs",
    [
        '[{"seat": 2 "camp": wolves, "confidence": 80%} {"seat": 3, "role": None}, ...]}',
        '[{"seat": 2, "camp": "wolves"}}, {"seat": 3}]}',
        '[{"seat": 2, "camp": "wolves"}], {"seat": 3}]}',
    ],
)
def test_untidy_beliefs_cost_neither_the_speech_nor_themselves(beliefs):
    answer = read(f'{{"text": "He said "no".", "player_beliefs": {beliefs}', SPEECH)
    assert (answer.text, answer.player_beliefs[0].camp) == ('He said "no".', "wolves")


WORDS = ["Seat 3", "trust me", "wolf", "isn't", "12", "我是好人", "查杀", "target", "so."]
MARKS = [*",:，：。 \n{}[]", ", ", ": ", " // ", " # ", "\\ ", "<think>", "[/THINK]", "<answer>"]
PAIRS = ['""', '""', "“”", "＂＂", "''", "‘’"]


def random_speech(rng):
    parts = ["I say "]
    for _ in range(rng.randint(1, 6)):
        words = rng.choice(WORDS) + rng.choice(["", "", "", *rng.sample(MARKS, 1)])
        opening, closing = rng.choice(PAIRS) if rng.random() < 0.7 else ("", "")
        parts += [opening, words, closing, *rng.sample(MARKS, rng.randint(0, 2))]
    return "".join(parts).strip()


def random_reply(rng, said):
    """As a model writes it that escapes nothing, in some style of punctuation."""
    opening, closing = rng.choice(PAIRS)
    colon, comma = rng.choice([(": ", ", "), (": ", ",\n"), (":", "\n"), ("：", "，")])
    fields = [("reasoning", "PRIVATE"), ("text", said), ("claims", "PRIVATE")][: rng.randint(2, 3)]
    rng.shuffle(fields)
    members = (colon.join(opening + part + closing for part in field) for field in fields)
    return "{" + comma.join(members) + "}"


def test_a_random_speech_is_whole_or_refused_wherever_the_reply_is_cut():
    rng = random.Random(13)
    whole = 0
    for _ in range(1000):
        said = random_speech(rng)
        reply = random_reply(rng, said)
        assert spoken(reply) in (said, None), reply
        whole += spoken(reply) == said
        cut = reply[: rng.randrange(len(reply))]
        assert spoken(cut) in (said, None), cut
    assert whole > 500


def test_damage_around_a_random_speech_never_shortens_it_or_adds_what_is_private():
    rng = random.Random(13)
    whole = 0
    for _ in range(1000):
        said = random_speech(rng)
        before, after = random_reply(rng, "\0").split("\0")
        damaged = [*before, said, *after]
        place = rng.choice([n for n in range(len(damaged)) if n != len(before)])
        damaged[place] = rng.choice([*"\"'{}[],:\\“”\n", "", ""])
        reply = "".join(damaged)
        if text := spoken(reply):
            assert said in text, reply
            assert "PRIVATE" not in text, reply
            whole += 1
    assert whole > 200


def test_valid_json_means_what_it_says():
    rng = random.Random(13)
    for _ in range(300):
        said = random_speech(rng).replace("<think>", "").replace("[/THINK]", "").strip()
        assert spoken(json.dumps({"text": said}, ensure_ascii=rng.random() < 0.5)) == said
