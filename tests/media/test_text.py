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
    ("language", "caption", "words"),
    [
        (
            "en",
            "It went 5-2, then 3–2–1, then 4:3.",
            "It went 5 to 2, then 3 to 2 to 1, then 4 to 3.",
        ),
        ("en", "I am 60-70% sure, not 50/50.", "I am 60 to 70% sure, not 50 50."),
        ("en", "A 1/4 chance, or 2/3.", "A 1 in 4 chance, or 2 in 3."),
        ("en", "Seats 2/5 and 3/6/7.", "Seats 2, 5 and 3, 6, 7."),
        ("en", "Claude-3-5 at 10:30, 2024-06-20.", "Claude 3 5 at 10:30, 2024 06 20."),
        ("zh", "只有1/4的机会，胜率是2/3。", "只有4分之1的机会,胜率是3分之2。"),
        ("zh", "2/5是狼，3/6号不是。", "2、5是狼,3、6号不是。"),
        ("zh", "把握有60%～70%，不是80-90%。", "把握有百分之60到70,不是百分之80到90。"),
        ("zh", "5：2出局，上轮票型3-2-1。", "5比2出局,上轮票型3比2比1。"),
        ("zh", "理由1：3号在10:30说还有3-4个神。", "理由1:3号在10点30分说还有3到4个神。"),
        ("zh", "124号、2345号和8910号。", "1、2、4号、2、3、4、5号和8、9、10号。"),
        ("zh", "1112号、13号、21号和第123号。", "11、12号、13号、21号和第123 号。"),
    ],
)
def test_a_mark_between_numbers_is_said_by_its_meaning(language, caption, words):
    assert speakable(caption, language) == words


@pytest.mark.parametrize(
    "aside",
    [
        *("clears throat", "leans forward, smiling", "a long pause", "laughs nervously"),
        *("glances at Seat 3", "sound: small sigh", "苦笑", "叹了口气，看向3号", "无奈地摇摇头"),
    ],
)
def test_a_gesture_is_dropped(aside):
    assert speakable(f"Well ({aside}) no.", "en") == "Well no."


@pytest.mark.parametrize(
    ("language", "aside"),
    [
        *(("en", aside) for aside in ("never cleared", "looks guilty", "a fair point")),
        *(("en", aside) for aside in ("raises doubts", "silence is no proof", "quietly lying")),
        *(
            ("zh", aside)
            for aside in ("看着不像好人", "全程沉默", "语气很虚", "太可笑", "笑着说谎")
        ),
    ],
)
def test_an_aside_that_says_something_is_spoken(language, aside):
    assert aside in speakable(f"5 ({aside}).", language)


def test_a_long_laugh_before_a_claim_does_not_hang():
    assert speakable(f"（{'笑' * 58}是狼）", "zh") == "笑笑笑是狼,"


@pytest.mark.parametrize(
    ("language", "caption"),
    [("en", "我觉得3号是狼人"), ("en", "Я мирный"), ("zh", "私は占い師です。よろしく")],
)
def test_another_script_is_never_spoken_as_gibberish(language, caption):
    assert speakable(caption, language) == ""
    assert is_foreign(caption, language)
