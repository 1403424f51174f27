import pytest

from games.llm.repair import final_object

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
