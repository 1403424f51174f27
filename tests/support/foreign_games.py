"""Small made-up games in the formats of other projects, and ways to pack them."""

import io
import json
import zipfile

from games.importers import read_files
from games.werewolf.rules.events import Death, Speech


def as_bytes(document):
    text = document if isinstance(document, str) else json.dumps(document, ensure_ascii=False)
    return text.encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def log_of(content):
    (reading,) = read_files({"game": content if isinstance(content, bytes) else as_bytes(content)})
    assert reading.log, reading.message
    return reading.log


def refusal(content, name="game"):
    (reading,) = read_files({name: content if isinstance(content, bytes) else as_bytes(content)})
    assert reading.log is None
    return reading.message


def fanlang():
    """The knifed hunter shoots a wolf, a tie exiles the next, and the last self-destructs."""
    roles = ["Werewolf"] * 3 + ["Seer", "Witch", "Hunter"] + ["Villager"] * 3
    said = {
        "[6] gives the last words": "我是猎人，带走一号。",
        "[1] gives the last words": "好枪。",
        "[7] is speaking": "我是好人，过。",
        "[2] is speaking": "七号不像好人。",
        "[3] is speaking": "",
        "[2] is speaking (round 2)": "别投我。",
        "[2] gives the last words": "你们投错了。",
    }
    return {
        "game_state": {
            "roles": {str(seat): role for seat, role in enumerate(roles, 1)},
            "Day 1 Night": {"Werewolf": 6, "Seer": 2, "Witch": -1, "Death Message": [6]},
            "Day 1 Daytime": {
                "Activate ability": 1,
                "Voting Pattern": {"2": 7, "3": 7, "4": 2, "5": 2, "7": -1, "8": -1, "9": -1},
                "Voting Pattern (Round 2)": {"3": 7, "4": 2, "5": 2, "8": 2, "9": -1},
                "Voting Result": 2,
            },
            "Day 2 Night": {"Werewolf": 4, "Seer": 3, "Witch antidote": 4, "Death Message": []},
            "Day 2 Daytime": {"suicide": 3},
            "Game Result": "The good side wins",
            "player_id": ["personal-id"],
        },
        "audio": {f"Day 1 Daytime - {key}": {"text": text} for key, text in said.items()},
        "task_time": {f"Day 1 Daytime - {key}": [n, n + 1] for n, key in enumerate(said)},
        "origin": "personal-id",
    }


def aiwolf():
    roles = ["SEER", "WEREWOLF", "POSSESSED", "BODYGUARD", "VILLAGER"]
    names = ["アオイ", "ハル", "ソラ", "ユキ", "レン"]
    status = [f"0,status,{n},{roles[n - 1]},ALIVE,personal-id,{names[n - 1]}" for n in range(1, 6)]
    course = """
        0,whisper,0,0,2,静かにしていよう。
        0,talk,0,0,1,こんにちは,みなさん。よろしくお願いします。
        0,talk,1,0,2,Over
        0,divine,1,3,HUMAN
        1,talk,0,0,3,私が占い師です。
        1,vote,1,3
        1,vote,2,3
        1,vote,3,1
        1,execute,3,POSSESSED
        1,divine,1,2,WEREWOLF
        1,guard,4,1,SEER
        1,attackVote,2,1
        1,attack,1,false
        2,status,1,SEER,ALIVE,personal-id,アオイ
        2,vote,1,2
        2,execute,2,WEREWOLF
        2,attack,-1,true
        3,result,3,0,VILLAGER
    """
    return "\n".join(status + course.split()) + "\n"


def arena():
    roles = {"Eve": "Villager", "Dan": "Villager", "Cat": "Werewolf", "Bo": "Doctor", "Al": "Seer"}
    return {
        "session_id": "personal-id",
        "werewolves": [{"name": "Cat"}],
        "players": {name: {"role": role, "model": "some-model"} for name, role in roles.items()},
        "rounds": [
            {
                "eliminated": "Eve",
                "protected": "Al",
                "unmasked": "Cat",
                "exiled": "Cat",
                "debate": [["Al", "I saw that Cat is the wolf."]],
                "votes": [{"Bo": "Dan"}, {"Al": "Cat", "Bo": "Cat", "Dan": "Cat", "Cat": "Al"}],
            }
        ],
        "winner": "Villagers",
    }


def arena_reasoning():
    def call(reasoning, prompt="", **result):
        return {"prompt": prompt, "result": {"reasoning": reasoning, **result}}

    return [
        {
            "eliminate": call("Eve is quiet.", "- You are Cat the Werewolf."),
            "investigate": call("Cat is loud."),
            "protect": None,
            "debate": [["Al", call("Time to tell.", say="I saw that Cat is the wolf.")]],
            "votes": [[], [{"player": "Bo", "log": call("I believe Al.")}]],
        }
    ]


def kaggle(reasoning="A secret plan.", voting="SequentialVoting"):
    roles = {"Al": "Werewolf", "Bo": "Seer", "Cy": "Doctor", "Di": "Villager", "Ed": "Villager"}

    def entry(data_type, name, description="", **data):
        event = {"event_name": name, "description": description, "public": True, "data": data}
        return {"data_type": data_type, "json_str": json.dumps(event)}

    def act(data_type, actor, name="action", **data):
        return entry(data_type, name, actor_id=actor, reasoning=reasoning, **data)

    steps = [
        [entry("NoneType", "night_start")],
        [
            act("SeerInspectActionDataEntry", "Bo", target_id="Al"),
            act("DoctorHealActionDataEntry", "Cy", target_id="Bo"),
        ],
        [
            act("dict", "Al", target_id="Ed"),
            act("WerewolfNightVoteDataEntry", "Al", target_id="Ed"),
            entry("WerewolfNightEliminationElectedDataEntry", "x", elected_target_player_id="Ed"),
            entry(
                "WerewolfNightEliminationDataEntry",
                "elimination",
                eliminated_player_id="Ed",
                eliminated_player_role_name="Villager",
            ),
            entry("NoneType", "day_start"),
        ],
        [act("ChatDataEntry", "Bo", message="(voice: calm) Al is the wolf (I checked).")],
        [act("DayExileVoteDataEntry", "Bo", target_id="Al")],
        [act("DayExileVoteDataEntry", "Al", target_id="-1")],
        [act("DayExileVoteDataEntry", "Cy", "error", target_id="Nobody")],
        [entry("NoneType", "vote_action", "Di chose to NoOp (treated as Abstain).")],
        [entry("DayExileElectedDataEntry", "elimination", elected_player_id="Al")],
    ]
    end = {
        "winner_team": "Villagers",
        "all_players_and_role": roles,
        "all_players": [{"id": name, "agent": {"agent_id": "random"}} for name in roles],
    }
    return {
        "id": "personal-id",
        "name": "werewolf",
        "configuration": {"day_voting_protocol": {"name": voting}},
        "info": {"MODERATOR_OBSERVATION": steps, "GAME_END": end},
    }


def mafia(secrets=True):
    """A tie, a save, a villager exiled, the detective killed with a will, and the wolf exiled."""
    roles = {"AL": "Mafia", "BO": "Detective", "DR. CY": "Doctor"}
    roles |= dict.fromkeys(["DI", "ED", "FAY"], "Villager")
    models = ["big-2", "small-1"] * 3

    def on(day, *events):
        return [{"type": type, "day": day, **fields} for type, fields in events]

    def act(type, actor, target=None, **fields):
        return type, {"actor": actor, **({"target": target} if target else {}), **fields}

    def vote(exiled, voters):
        votes = [act("vote", name, target) for target in voters for name in voters[target]]
        tally = {"tally": {target: len(names) for target, names in voters.items()}}
        shown = {"target": exiled, "role": roles.get(exiled)}
        return *votes, ("elimination", shown | tally) if exiled else ("no_elimination", tally)

    day, night = ("phase", {"phase": "day"}), ("phase", {"phase": "night"})
    players = [
        {"name": name, "seat": seat, "model": models[seat], **({"role": role} if secrets else {})}
        for seat, (name, role) in enumerate(roles.items())
    ]
    events = [
        {"type": "game_start", "players": players, "player_count": 6},
        *on(
            1,
            day,
            act("statement", "AL", text="I do not trust DI."),
            act("question", "BO", "AL", text="Why is that?"),
            act("answer", "AL", "BO", text="It is a feeling."),
            act("accusation", "DI", "AL", text="We vote for AL."),
            *vote(None, {"AL": ["BO", "DI", "ED"], "DI": ["AL", "DR. CY", "FAY"]}),
            night,
            act("mafia_chat", "AL", text="ED is next."),
            act("investigation", "BO", "DI", result="INNOCENT"),
            act("protection", "DR. CY", "ED"),
            ("save", {"target": "ED"}),
        ),
        *on(
            2,
            day,
            act("statement", "ED", text="I am glad to be here."),
            *vote("DI", {"DI": ["AL", "DR. CY", "FAY", "ED"], "AL": ["BO", "DI"]}),
            night,
            act("investigation", "BO", "AL", result="MAFIA"),
            act("protection", "DR. CY", "ED"),
            ("night_kill", {"target": "BO", "role": "Detective", "saved": False}),
            act("detective_will", "BO", "AL", result="MAFIA"),
        ),
        *on(3, day, *vote("AL", {"AL": ["DR. CY", "ED", "FAY"], "ED": ["AL"]})),
        {"type": "game_over", "winner": "town", "survivors": ["DR. CY", "ED", "FAY"]},
    ]
    withheld = () if secrets else ("mafia_chat", "investigation", "protection")
    return {
        "events": [event for event in events if event["type"] not in withheld],
        "stats": {"players": {name: {"role": role} for name, role in roles.items()}},
        "episode": {"title": "A made-up title", "recap": "FAY was the wolf all along."},
    }


FORMATS = {
    "fanlang-9": fanlang,
    "aiwolf": aiwolf,
    "werewolf-arena": arena,
    "kaggle": kaggle,
    "llm-mafia": mafia,
}


def figures_of(log):
    """What the samples' `expected.json` says of a game."""
    return {
        "winner": log.outcome.winner,
        "players": len(log.players),
        "wolves": list(log.roles.values()).count("werewolf"),
        "speeches": len(log.events_of(Speech)),
        "deaths": len(log.events_of(Death)),
    }
