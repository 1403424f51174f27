import random

import pytest

from games.core.text import width
from media.sentences import CAPTION_WIDTH, sentences
from media.speakable import is_foreign, speakable


@pytest.mark.parametrize(
    ("text", "captions"),
    [
        ("I vote 3. He lied! Why?", ["I vote 3.", "He lied!", "Why?"]),
        ("Gemini 2.0 and Dr. No agree... maybe.", ["Gemini 2.0 and Dr. No agree... maybe."]),
        ("I vote DR. VANCE. He lied.", ["I vote DR. VANCE.", "He lied."]),
        ("我是预言家。他说“查杀！”过。", ["我是预言家。", "他说“查杀！”", "过。"]),
        ("## Plan\n- **Vote** `5`\n---\n> [now](https://x.test/a)", ["Plan", "Vote 5", "now"]),
        ("**重点：**投5号", ["重点：投5号"]),
        ("*sighs* I am *really* sure", ["(sighs) I am really sure"]),
        ("<script>a_b_c</script> & 2*3", ["<script>a_b_c</script> & 2*3"]),
        (" \n ", []),
    ],
)
def test_a_text_becomes_plain_sentences(text, captions):
    assert sentences(text) == captions


@pytest.mark.parametrize("seed", range(30))
def test_any_text_fits_a_phone_and_loses_nothing(seed):
    rng = random.Random(seed)
    words = rng.sample(["wolf ", "and ", "12号", "狼", "的", "，", ". ", "x" * 99, "🐺", "ね"], 4)
    text = "".join(rng.choices(words, k=300))
    captions = sentences(text)
    assert max(map(width, captions)) <= CAPTION_WIDTH
    assert "".join(captions).replace(" ", "") == text.replace(" ", "")


def test_a_transcript_without_punctuation_is_cut_between_words():
    captions = sentences("我觉得12号是狼因为他的发言很差" * 9)
    assert not any(caption[-1].isdigit() for caption in captions)
    assert min(map(width, captions)) > 20


@pytest.mark.parametrize(
    ("language", "caption", "words"),
    [
        ("en", "(sighs) Fine 😀.", "Fine."),
        ("en", "The liar (Seat 3) must go.", "The liar, Seat 3, must go."),
        ("en", "Him (he looked guilty).", "Him, he looked guilty."),
        ("en", "I trust 3号 & @Agent[02]", "I trust Seat 3 and Agent 2,"),
        ("en", "Zoë’s GPT-4 https://x.test/a lies!!!!!!", "Zoe's GPT 4 lies!!!"),
        ("en", "<b>Yes</b> [[h@loU]].", "Yes h loU."),
        ("zh", "（叹气）我投３号。", "我投3号。"),
        ("zh", "GLM-4和Qwen都有2票，2号是狼", "GLM 4和千问都有两票,2号是狼,"),
        ("zh", "378号和1-3号、12号。", "3、7、8号和1到3号、12号。"),
        ("zh", "……！", ""),
        ("en", "(laughs) 🐺", ""),
    ],
)
def test_captions_are_made_speakable(language, caption, words):
    assert speakable(caption, language) == words
    assert not is_foreign(caption, language)


@pytest.mark.parametrize(
    ("language", "caption"),
    [("en", "我觉得3号是狼人"), ("en", "Я мирный"), ("zh", "私は占い師です。よろしく")],
)
def test_another_script_is_never_spoken_as_gibberish(language, caption):
    assert speakable(caption, language) == ""
    assert is_foreign(caption, language)
