import re
from decimal import Decimal

import pytest
from django.core.management import CommandError

from arena.pipeline.jobs.actions import claim, end, enqueue
from games.actions.contestants import register_contestant
from games.actions.playbooks import set_playbook
from games.models import Contestant, Game, ModelCall, Playbook
from games.models.evolution import Generation
from games.models.tournaments import Tournament
from tests.support.learner import SOUND, TINY, is_reflection, learner, note_in
from tests.support.provider import Fault

# Games are played in threads, which see only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def model(provider):
    """Its every call costs $0.0011."""
    provider.respond = learner(SOUND)
    prices = {"input_price": Decimal(1), "output_price": Decimal(1)}
    return register_contestant("m", model=provider.model, parameters={"max_tokens": 100}, **prices)


@pytest.fixture
def board(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    return tmp_path / "tiny.toml"


@pytest.fixture
def evolve(run, model, board):
    return lambda *options: run.json("evolve", "m", "--board", board, *options)


def test_a_better_candidate_is_promoted_on_fresh_paired_deals(evolve, run, provider, client):
    provider.respond = learner(f"{SOUND} <script>alert(1)</script>")
    result = evolve("--games", 12)
    [verdict] = result["generations"]
    assert (verdict["verdict"], result["playbook"]) == ("promoted", 1)
    assert verdict["interval"][0] > 0
    assert verdict["dimensions"]["first_order"]["difference"]["groups"] > 1

    generation = Generation.objects.get()
    practice, trial = (list(t.fixtures.all()) for t in (generation.practice, generation.trial))
    assert not {f.seed for f in practice} & {f.seed for f in trial}
    won = 0
    for pair in zip(trial[::2], trial[1::2], strict=True):
        old, new = sorted(pair, key=lambda fixture: "m+v1" in fixture.lineup)
        assert old.game.log.roles == new.game.log.roles
        assert (old.seed, old.lineup) == (new.seed, [n.removesuffix("+v1") for n in new.lineup])
        won += new.game.players.filter(playbook__version=1, camp=new.game.winner).exists()
    assert won == verdict["pairs"]["both"] + verdict["pairs"]["candidate_only"]
    [reflection] = filter(is_reflection, provider.requests)
    assert reflection.prompt.count("## Game ") == len(practice)
    assert "Wrong belief" in reflection.prompt

    rows = run.rows()
    assert (list(rows), rows["m+v1"]["games"]) == (["m+v1", "m"], 12)
    page = client.get(result["url"]).text
    assert f"<ins>{SOUND} &lt;script&gt;" in page
    assert "&lt;b&gt;Because." in page
    assert all(words in page for words in ("Promoted", "First-order reasoning", "Game depth"))
    row_page = client.get(re.search(r'href="(/models/m-v1[^"]+)"', page)[1]).text
    assert f"/playbooks/{generation.evolution.contestant_id}/" in row_page
    assert "trial of generation" not in client.get("/leaderboard/").text
    assert client.get(f"/tournaments/{generation.trial.slug}/").status_code == 404


def test_a_candidate_that_is_no_better_gets_no_row_and_can_be_tried_again(
    evolve, run, provider, client
):
    provider.respond = learner("Stay calm.", "Stay very calm.")
    result = evolve("--games", 2, "--generations", 2)
    assert "no candidate can be promoted" in run.err.getvalue()
    assert [each["verdict"] for each in result["generations"]] == ["not_established"] * 2
    assert result["playbook"] is None
    assert list(run.rows()) == ["m"]
    assert "Stay calm." in list(filter(is_reflection, provider.requests))[1].prompt
    needed, calls = result["generations"][0]["games_needed"], len(provider.requests)
    for text in (run("evolve", "m"), client.get(result["url"]).text):
        assert f"about {needed} games a side" in text
        assert "up to 4.9%" in text
    assert len(provider.requests) == calls

    with pytest.raises(CommandError, match="give --generations 3"):
        evolve("--candidate", "v1")
    for _ in range(2):
        again = evolve("--candidate", "v1", "--generations", 3, "--games", 3)["generations"]
    assert [(each["candidate"], each["games"]) for each in again] == [(1, 2), (2, 2), (1, 3)]
    assert len({game.log.seed for game in Game.objects.all()}) == 2 * (2 + 2) + 3


def test_it_pauses_at_the_budget_and_goes_on_with_the_trial_as_it_was_planned(
    evolve, run, provider, client, model
):
    with pytest.raises(CommandError, match="budget is reached"):
        evolve("--games", 2, "--budget", 0.022, "--parallel", 1)
    assert len(provider.requests) * 0.0011 <= 0.022
    page = client.get(f"/playbooks/{model.pk}/").text
    assert "of 4 games played" in page
    assert "points of win rate" not in page

    by_hand = set_playbook(model, {"seer": "Mine."})
    result = evolve("--games", 50, "--budget", 5)
    assert "keeps its settings" in run.err.getvalue()
    [generation] = result["generations"]
    assert (generation["games"], generation["incumbent"]) == (2, None)
    assert (Game.objects.count(), result["playbook"]) == (6, by_hand.version)
    assert ModelCall.objects.values("digest").distinct().count() == len(provider.requests)
    assert result["cost"] == pytest.approx(len(provider.requests) * 0.0011)
    assert ModelCall.objects.get(purpose="reflect").budget.limit == 5


def test_a_stuck_generation_can_be_abandoned_and_a_useless_coach_costs_no_trial(evolve, provider):
    play = provider.respond
    provider.respond = lambda request: Fault(401)
    with pytest.raises(CommandError):
        evolve("--games", 1)
    job = claim(enqueue(["evolve"], str(Generation.objects.get().evolution_id)).pk)
    with pytest.raises(CommandError, match="stop it first"):
        evolve("--abandon")
    end(job, "paused")
    provider.respond = lambda request: "Play well!" if is_reflection(request) else play(request)
    verdicts = [each["verdict"] for each in evolve("--abandon")["generations"]]
    assert verdicts == ["abandoned", "no_candidate"]
    assert not Playbook.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bot"], "is no model"),
        (["m+v1"], "without a playbook"),
        (["m", "--opponents", "bot/none"], "there is no bot"),
        (["m", "--candidate", 4], "has no playbook v4"),
        (["m", "--coach", "openai/unpriced", "--budget", 1], "price of openai/unpriced"),
    ],
)
def test_a_mistake_is_named_and_stores_nothing(run, model, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("evolve", *arguments)
    assert (Contestant.objects.count(), Tournament.objects.count()) == (1, 0)


def test_a_playbook_is_set_shown_taken_back_and_removed(run, model, tmp_path, client):
    assert client.get(f"/playbooks/{model.pk}/").status_code == 404
    file = tmp_path / "notes.toml"
    for note in ("先验警上", "Second."):
        file.write_text(f'seer = "{note}"', "utf-16")
        shown = run("contestants", "playbook", "m", "--set", file)
    file.write_text(shown)
    assert run.json("contestants", "playbook", "m", "--set", file)["versions"] == [1, 2]
    assert run.json("contestants", "playbook", "m+v1")["notes"] == {"seer": "先验警上"}
    run("contestants", "playbook", "m", "--use", "v1")
    assert run.json("contestants")["playbook"] == 1
    run("contestants", "playbook", "m", "--remove")
    with pytest.raises(CommandError, match="carries no playbook; its versions are v1, v2"):
        run("play", "--models", "m+playbook")
    with pytest.raises(CommandError, match="kept for playbooks"):
        run("contestants", "add", "n+v1", "--model", model.model)
    run("contestants", "remove", "m")
    assert not Playbook.objects.exists()


def test_a_note_reaches_only_the_seats_that_carry_it_and_is_named_in_the_log(run, model, board):
    playbook = set_playbook(model, {role: f"{SOUND} {role}" for role in ("werewolf", "villager")})
    run("play", "--board", board, "--models", "m,m+playbook,m+v1,m+v1", "--seed", 1)
    log = Game.objects.get().log
    assert [player.name for player in log.players] == ["m", "m+v1 #2", "m+v1 #3", "m+v1 #4"]
    assert [p.playbook and p.playbook.digest for p in log.players].count(playbook.digest) == 3
    notes = set()
    for call in ModelCall.objects.all():
        player = log.player(call.seat)
        notes.add(note := note_in(call.prompt[1]["content"]))
        assert note == (playbook.notes.get(player.role, "") if player.playbook else "")
    assert len(notes) == 3


def test_a_tournament_keeps_the_version_that_it_began_with(run, model, board):
    cup = board.with_name("cup.toml")
    for games in (1, 2):
        set_playbook(model, {"seer": f"Edition {games}."})
        cup.write_text(f'models = ["m", "M+playbook"]\nboard = "tiny.toml"\ngames = {games}')
        result = run.json("tournament", cup)
    assert {row["name"]: row["games"] for row in result["standings"]["rows"]} == {"m": 2, "m+v1": 2}
