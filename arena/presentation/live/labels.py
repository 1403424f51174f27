"""The words that the live pages' scripts use, in the visitor's language."""

from typing import Any

from django.utils.translation import pgettext

from arena.presentation.labels import stage_words


def live_words() -> dict[str, Any]:
    return {
        **stage_words(),
        "you": pgettext("live", "You"),
        "comma": pgettext("live", ", "),
        "yourTurn": pgettext("live", "Your turn"),
        "air": {
            "live": pgettext("live", "Live"),
            "paused": pgettext("live", "Paused"),
            "stopped": pgettext("live", "Stopped"),
            "over": pgettext("live", "Over"),
        },
        "skip": pgettext("live", "Skip ahead"),
        "skipToTurn": pgettext("live", "Skip to your turn"),
        "silence": pgettext("live", "(says nothing)"),
        "missed": pgettext("live", "(ran out of time, and passes)"),
        "tooLong": pgettext("live", "Too long to send: take out {count}."),
        "unsent": _unsent(),
        "sides": {"village": pgettext("live", "Good"), "wolves": pgettext("live", "Wolf")},
        "guessed": pgettext("live", "{answer}?"),
        "kinds": {
            "human": pgettext("live", "Person"),
            "model": pgettext("live", "Model"),
            "bot": pgettext("live", "Bot"),
            "agent": pgettext("live", "Outside agent"),
        },
        "won": pgettext("live", "You won"),
        "lost": pgettext("live", "You lost"),
        "byChance": pgettext("live", "by chance {chance}"),
        "waiting": _waiting(),
        "asks": _asks(),
        "buttons": _buttons(),
        "told": _told(),
    }


def _unsent() -> dict[str, str]:
    return {
        "late": pgettext("live", "Time ran out, so you passed."),
        "answered": pgettext("live", "Another tab or device answered this turn first."),
        "choice": pgettext("live", "Your choice did not count: {choice}"),
        "words": pgettext("live", "These words were not sent"),
        "reuse": pgettext("live", "Use them now"),
        "discard": pgettext("live", "Discard them"),
        "dismiss": pgettext("live", "OK"),
    }


def _waiting() -> dict[str, str]:
    return {
        "lobby": pgettext("live", "Waiting for everyone to sit down."),
        "start": pgettext("live", "The game begins in {time} at the latest."),
        "night": pgettext("live", "The village sleeps."),
        "dawn": pgettext("live", "The village sleeps. Dawn in {time}."),
        "day": pgettext("live", "The table waits."),
        "speech": pgettext("live", "{seat} has the floor."),
        "ballot": pgettext("live", "The votes are being cast."),
        "candidacy": pgettext("live", "Who will stand for sheriff?"),
        "withdrawal": pgettext("live", "The candidates decide whether to stay in."),
        "out": pgettext("live", "You are out, and still win if your side does."),
        "slow": pgettext("live", "This is taking longer than usual. Nothing is lost."),
        "paused": pgettext(
            "live", "The game is paused until its host lets it go on. Nothing is lost."
        ),
        "stopped": pgettext(
            "live", "The host has stopped this game. It goes on only if they resume it."
        ),
        "offline": pgettext("live", "No connection. Trying again…"),
        "gone": pgettext("live", "This link no longer leads to the game."),
    }


def _asks() -> dict[str, str]:
    return {
        "guard": pgettext("live", "Whom do you protect tonight?"),
        "wolf_chat": pgettext("live", "Talk to your pack. Nobody else hears."),
        "kill_vote": pgettext("live", "Whom should the pack kill?"),
        "potion": pgettext("live", "Will you use a potion?"),
        "victim": pgettext("live", "The wolves attacked {seat}. Will you use a potion?"),
        "check": pgettext("live", "Whom do you check?"),
        "discussion": pgettext("live", "It is your turn to speak."),
        "runoff": pgettext("live", "You are tied in the vote. Make your case."),
        "last_words": pgettext("live", "You are out. Any last words?"),
        "campaign": pgettext("live", "Why should you be sheriff?"),
        "exile": pgettext("live", "Who should be voted out?"),
        "sheriff": pgettext("live", "Who should be sheriff?"),
        "shot": pgettext("live", "You are out. Will you take someone with you?"),
        "candidacy": pgettext("live", "Will you stand for sheriff?"),
        "withdrawal": pgettext("live", "Will you stay in the election?"),
        "speech_order": pgettext("live", "Which way should the speeches go?"),
        "badge": pgettext("live", "Who gets your badge?"),
    }


def _buttons() -> dict[str, str]:
    return {
        "choose": pgettext("live", "Choose a seat"),
        "choosePoison": pgettext("live", "Choose whom to poison"),
        "guard": pgettext("live", "Protect {seat}"),
        "kill_vote": pgettext("live", "Kill {seat}"),
        "potion": pgettext("live", "Poison {seat}"),
        "antidote": pgettext("live", "Save {seat}"),
        "check": pgettext("live", "Check {seat}"),
        "ballot": pgettext("live", "Vote for {seat}"),
        "shot": pgettext("live", "Shoot {seat}"),
        "badge": pgettext("live", "Pass it to {seat}"),
        "speech": pgettext("live", "Say it"),
        "wolf_chat": pgettext("live", "Tell the pack"),
        "self_destruct": pgettext("live", "Self-destruct"),
        "confirm": pgettext("live", "Tap again to die as a wolf"),
        "challenge": pgettext("live", "Challenge {seat}"),
        "chooseRival": pgettext("live", "To challenge, choose a seat"),
        "run": pgettext("live", "Stand"),
        "stay_out": pgettext("live", "Stay out"),
        "stay_in": pgettext("live", "Stay in"),
        "withdraw": pgettext("live", "Withdraw"),
        "ascending": pgettext("live", "Up from my seat"),
        "descending": pgettext("live", "Down from my seat"),
        "pass": pgettext("live", "Pass"),
        "abstain": pgettext("live", "Abstain"),
        "tear": pgettext("live", "Tear it up"),
    }


def _told() -> dict[str, str]:
    return {
        "guard": pgettext("live", "{seat} protects {target}."),
        "kill_vote": pgettext("live", "{seat} wants to kill {target}."),
        "kill": pgettext("live", "The wolves attack {target}."),
        "antidote": pgettext("live", "{seat} saves {target}."),
        "poison": pgettext("live", "{seat} poisons {target}."),
        "none": pgettext("live", "{seat} uses no potion."),
        "check": pgettext("live", "{seat} checks {target}: {result}."),
        "noCheck": pgettext("live", "{seat} checks nobody."),
        "dawn": pgettext("live", "Dead at dawn: {targets}."),
        "peace": pgettext("live", "Nobody died in the night."),
        "exile": pgettext("live", "Voted out: {target}."),
        "election": pgettext("live", "The vote for sheriff goes to {target}."),
        "undecided": pgettext("live", "The vote settles nothing."),
        "shot": pgettext("live", "{seat} shoots {target}."),
        "self_destruct": pgettext("live", "{seat} self-destructs, and is shown to be a wolf."),
        "challenge": pgettext("live", "The knight, {seat}, challenges {target}: {result}."),
        "idiot_reveal": pgettext("live", "{target} is the idiot, and stays without a vote."),
        "candidates": pgettext("live", "Standing for sheriff: {targets}."),
        "sheriff": pgettext("live", "The sheriff is {target}."),
        "badge": pgettext("live", "{seat} passes the badge to {target}."),
        "nobody": pgettext("live", "nobody"),
    }
