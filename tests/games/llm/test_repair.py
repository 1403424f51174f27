import pytest

from games.llm.repair import final_object, objects_in

ANSWER = '{"text": "a } and a {", "claims": {"checks": [{"seat": 2}]}}'


@pytest.mark.parametrize(
    "text",
    [
        ANSWER,
        f'Perhaps {{"text": "a draft"}}. No. Final answer: {ANSWER}\n',
        f'It starts with {{"text": "and so on.\n```json\n{ANSWER}\n```\n',
    ],
)
def test_the_object_in_which_a_text_ends(text):
    assert final_object(text) == ANSWER


@pytest.mark.parametrize("text", ["", "{so}", f"{ANSWER} Or rather", ANSWER[:-1], ANSWER[:-3]])
def test_a_text_that_ends_in_anything_else_has_no_final_object(text):
    assert final_object(text) is None


def test_a_final_object_may_need_mending():
    answer = '{"text": "He said "no", "never".", "claims": {"role": "seer"},}'
    assert final_object(f"So: {answer}") == answer


def test_quotes_are_kept_at_any_depth_and_in_lists():
    reply = '{"lines": [{"text": "He said "a", "b".", "quotes": ["x "c", "d" y", "z"]}]}'
    line = {"text": 'He said "a", "b".', "quotes": ['x "c", "d" y', "z"]}
    assert objects_in(reply) == [{"lines": [line]}]


@pytest.mark.parametrize("said", ['He typed "}" twice', 'He typed "} twice', 'So "a", "b": "c"'])
def test_a_list_with_a_line_in_doubt_is_no_list(said):
    found = objects_in(f'{{"lines": [{{"text": "{said}", "events": [1]}}]}}')
    assert not any(isinstance(each["lines"], list) for each in found)


@pytest.mark.parametrize(
    "prose", ["{2: wolf, 3: seer}", '{"reasoning", "target"}', '{note: he said "no" twice}', "{}"]
)
def test_braces_in_prose_do_not_hide_the_answer(prose):
    assert objects_in(f'So far {prose}. {{"target": 3}}', {"target"})[-1] == {"target": 3}
