from games.werewolf.rules.events import Death, IdiotReveal, Tally
from media.scene import scenes_of, table_after
from tests.support.bots import bot_game


def first_game(board, wanted):
    return next(log for seed in range(80) if wanted(log := bot_game(board, seed)))


def fates(events):
    table = table_after(scenes_of(events))
    return {seat: state["fate"] for seat, state in table.items() if state.get("fate")}


def test_the_table_ends_with_the_logs_dead_and_spares_the_idiot():
    log = first_game("idiot-12", lambda log: log.events_of(IdiotReveal))
    assert fates(log.events) == {death.target: death.cause for death in log.events_of(Death)}
    reveal = log.events_of(IdiotReveal)[0]
    assert reveal.target not in fates(log.events[: reveal.seq])


def test_a_tie_votes_nobody_out():
    log = first_game("standard-9", lambda log: any(t.tied() for t in log.events_of(Tally)))
    tie = next(tally for tally in log.events_of(Tally) if tally.tied())
    scene = list(scenes_of(log.events))[tie.seq - 1]
    assert (scene.act.title, scene.changes) == ("tie", [])
    assert {scene.act.votes[seat] for seat in scene.act.about} == {max(tie.counts().values())}
    assert len(scene.act.about) > 1


def test_a_spectators_scenes_tell_no_secret_of_the_night():
    log = bot_game("wolf-king-12")
    public = [event for event in log.events if event.seen_by == "all"]
    changes = [change for scene in scenes_of(public) for change in scene.changes]
    assert "marks" not in {trait for _, trait, _ in changes}
    assert fates(public).keys() == fates(log.events).keys()
    assert not {"knife", "poison"} & set(fates(public).values())
