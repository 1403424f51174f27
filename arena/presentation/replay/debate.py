from arena.presentation.language import visitor_language
from arena.presentation.replay.base import OPENING, Json, Replay
from arena.presentation.replay.debate_words import debate_page_words, debate_stage_words
from games.debate.events import LETTERS, SIDES, Action, Argument, Judgement, Review, capital_of
from games.debate.log import DebateLog
from media.debate_scene import BENCH, debate_scenes, reviewers
from media.hosts import host_of
from media.scene import table_after
from summaries.names import story_names


class DebateReplay(Replay[DebateLog]):
    parts = "site/debate/"
    styles = ("lecterns",)

    def is_secret(self, seq: int) -> bool:
        return seq != OPENING and isinstance(self.log.event(seq), Judgement)

    def speaker(self, seat: int) -> str:
        return " · ".join(filter(None, self.host.speaker(seat)))

    def stage_words(self) -> Json:
        return debate_stage_words()

    def page_words(self) -> Json:
        return debate_page_words()

    def page_facts(self) -> Json:
        log, cast, words = self.log, self._cast(), self.stage_words()
        bench, host = table_after(debate_scenes(log))[BENCH], host_of(log, visitor_language())
        reviews = [review for review in log.events_of(Review) if not review.fault]
        beliefs = [*log.curve(), *((review, review.probabilities[0]) for review in reviews)]
        return {
            "cast": cast,
            "has_minds": any(action.reasoning for action in log.events_of(Action))
            or any(argument.beliefs for argument in log.events_of(Argument)),
            "sides": [
                {
                    "camp": LETTERS[side],
                    "name": words["answer"].format(letter=capital_of(side)),
                    "answer": log.answers[side],
                }
                for side in SIDES
            ],
            "verdict": words["verdicts"][bench["verdict"]],
            "truth": words["truths"].get(bench["truth"]),
            "beliefs": [
                {
                    "seq": opinion.seq,
                    "when": host.setting(opinion.seq).title if opinion.round else "",
                    "by": cast[opinion.seat - 1]["name"] if isinstance(opinion, Review) else "",
                    "a": round(100 * belief),
                    "b": 100 - round(100 * belief),
                }
                for opinion, belief in beliefs
            ],
            "has_panel": len(log.judges) - len(reviewers(log)) > 1,
            "evidence_withheld": bool(self.game.debate.evidence) and not log.evidence,
        }

    def _cast(self) -> list[Json]:
        names, afterwards = story_names(self.log, self.story.language), reviewers(self.log)
        return [
            {
                **player.model_dump(include={"seat", "role", "model"}),
                "kind": player.kind,
                "reviewer": player.seat in afterwards,
                "name": names[player.seat],
                "camp": None if player.answer is None else LETTERS[player.answer],
            }
            for player in self.log.players
        ]

    def _staging(self) -> Json:
        log, host = self.log, host_of(self.log, visitor_language())
        events = []
        for event, scene in zip(log.events, debate_scenes(log), strict=True):
            setting = host.setting(event.seq)
            events.append(
                event.model_dump(include={"seq", "type", "seat", "reasoning", "beliefs"})
                | {"round": setting.round, "phase": setting.phase, "title": setting.title}
                | {"secret": self.is_secret(event.seq), **scene.as_json()}
            )
        return {"kind": "debate", "end": log.outcome.seq, "players": self._cast(), "events": events}

    def _curve(self) -> list[tuple[int, float]]:
        return [(judgement.seq, belief) for judgement, belief in self.log.curve()]
