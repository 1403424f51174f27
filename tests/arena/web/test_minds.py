import re

import pytest
from django.template import Context, Template
from django.utils import translation

from arena.presentation.score_columns import COLUMNS
from arena.publishing.actions import withdraw_match
from arena.web.scores.grids import Grids
from games.werewolf.rules.events import Check
from games.werewolf.scoring.pooling import pool
from games.werewolf.scoring.scorecard import Scorecard
from tests.games.werewolf.scoring.scenes import SEER, VILLAGER, says, scene, secretly
from tests.support.beliefs import taken_for, with_beliefs, without_beliefs
from tests.support.bots import bot_game
from tests.support.matches import drafted, published

PARTS = ["", "step/?step=1", "1/", "trace.json"]


@translation.override("en")
def rendered(source, **context):
    return Template("{% load scores %}" + source).render(Context(context))


def test_minds_are_as_public_as_their_match(client, db):
    def statuses(match):
        return {client.get(f"/matches/{match.pk}/minds/{part}").status_code for part in PARTS}

    match = published(bot_game("quick-6"))
    assert statuses(match) == {200}
    withdraw_match(match)
    assert statuses(match) == {404}
    draft = drafted(bot_game("quick-6", seed=2))
    assert statuses(draft) == {404}
    assert "/minds/" not in rendered("{% match_scores game %}", game=draft.game)


def test_steps_and_seats_that_do_not_exist_are_not_found(client, db):
    base = f"/matches/{published(bot_game('quick-6')).pk}/minds/"
    for part in ("?step=0", "?step=999", "?step=x", "?step=%00", "?step=" + "9" * 5000, "0/", "7/"):
        assert client.get(base + part).status_code == 404, part


def test_the_grids_show_a_step_against_the_truth_and_against_each_other():
    seen_as_wolf = taken_for("werewolf")
    log = scene(
        secretly(SEER, "check", target=1, result="wolves"),
        says(VILLAGER, {SEER: taken_for("werewolf"), 8: taken_for("villager")}),
        says(SEER, {1: taken_for("villager"), VILLAGER: {"sees_me_as": seen_as_wolf}}),
    )
    grids = Grids(Scorecard(log))
    assert grids.at_step(1)["beliefs"].rows[SEER - 1].event is None

    table = grids.at_step(2)
    beliefs, images = table["beliefs"].rows, table["images"].rows
    assert beliefs[SEER - 1].cells[0].mark == "slip"
    assert [beliefs[VILLAGER - 1].cells[s - 1].mark for s in (SEER, 8, 9)] == ["wrong", "right", ""]
    image = images[SEER - 1].cells[VILLAGER - 1]
    assert (image.mark, image.really.role) == ("right", "werewolf")
    assert [row.player.seat for row in beliefs if row.fresh] == [SEER]


@translation.override("en")
def test_the_two_grids_agree_at_every_step():
    grids, changed = Grids(Scorecard(bot_game("quick-6"))), []
    for number in range(1, len(grids.steps) + 1):
        table = grids.at_step(number)
        for me, row in enumerate(table["images"].rows):
            for theirs, cell in zip(table["beliefs"].rows, row.cells, strict=True):
                if cell:
                    assert cell.really == (theirs.cells[me] and theirs.cells[me].guess)
                    changed += [cell] * ("By now" in cell.text)
    assert {cell.mark for cell in changed} == {""}


def test_a_slip_links_to_the_check_that_rules_it_out(client, db):
    log = bot_game(seed=3)
    check = next(check for check in log.events_of(Check) if check.result == "wolves")
    trusting = with_beliefs(log, lambda _, s: {"camp": "village"} if s == check.target else {})
    match = published(trusting)
    page = client.get(f"/matches/{match.pk}/minds/{check.seat}/").text
    grounds = re.search(r'Ruled out by</span>\s*<a [^>]*href="([^"]+)"', page)
    assert grounds[1] == f"/matches/{match.pk}/#event-{check.seq}"


def test_a_game_without_beliefs_says_so_and_names_stay_text(client, db):
    log = without_beliefs(bot_game("quick-6"))
    players = [player.model_copy(update={"name": '"><img src=x>'}) for player in log.players]
    match = published(log.model_copy(update={"players": tuple(players)}))
    for part in ("", "1/"):
        page = client.get(f"/matches/{match.pk}/minds/{part}").text
        assert "unscored" in page
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x" not in page


def test_charts_say_their_numbers_and_leave_out_what_is_unscored():
    cards = [Scorecard(bot_game(seed=seed)) for seed in (1, 2)]
    rows = [{**seat.row, "game": n} for n, card in enumerate(cards) for seat in card.seats]
    pooled = pool({**row, "dynamic_update": None} for row in rows)

    radar = rendered("{% radar pooled %}", pooled=pooled)
    assert f"First-order reasoning: {pooled.figures['first_order'].value:.1f}" in radar
    assert radar.count("<circle") == 5
    panel = rendered("{% logic_or_luck pooled %}", pooled=pooled)
    assert f"{pooled.figures['brier'].value:.3f}" in panel
    assert panel.count("At a confidence of") == len(pooled.reliability) > 1
    assert not rendered("{% logic_or_luck pooled %}", pooled=pool([])).strip()


@pytest.mark.parametrize(
    ("value", "text"), [(None, "–"), (0, "0%"), (0.0002, "<0.1%"), (0.004, "0.4%"), (0.5, "50%")]
)
def test_a_rare_slip_is_not_shown_as_none(value, text):
    assert COLUMNS["slip_rate"].show(value) == text


def test_the_method_is_explained_in_both_languages(client, db):
    page = client.get("/method/").text
    assert "beat chance by at least 20 points" in page
    assert re.search(r"Keeps one random guess</th>(<td>\d\.\d</td>){6}", page)
    # The request leaves its language active.
    with translation.override("en"):
        chinese = client.get("/method/", headers={"Accept-Language": "zh-CN"}).text
    article = re.sub(r"<[^>]+>", "", re.search(r'id="mind".*id="ratings"', chinese, re.S)[0])
    assert "一阶推理力" in article
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", article)
