"""An installation with one of everything, and every route that it answers."""

import io
from functools import cached_property

from django.contrib import admin
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from PIL import Image

from arena.partners.keys import issue_key
from arena.partners.models import ApiKey, Partner, Submission, Webhook
from arena.pipeline.jobs.actions import enqueue
from arena.publishing.actions import withdraw_match
from arena.publishing.covers import upload_cover
from arena.publishing.models import Collection
from arena.publishing.previews import preview_path
from arena.publishing.queries import timeline_of
from arena.seats.actions import sit_down, table_of
from arena.seats.models import LiveTable
from games.actions.playing import start_game
from games.actions.rating import refit_standings
from games.actions.rounds import keep_played_round
from games.actions.scoring import score_game
from games.actions.tournaments import save_tournament
from games.models import Contestant, ModelCall, Playbook
from games.models.standings import Season, Standing
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.events import Speech
from games.werewolf.tournaments.spec import Spec
from games.work import Work
from media.models import Video
from media.queries import edition_of
from summaries.actions.auditing import plan_audit
from summaries.factual import story_from_facts
from summaries.models.judging import Appointment, CheckerSetting, DebateScore
from summaries.story import Line
from tests.support.bots import bot_game
from tests.support.matches import add_episode_tone, add_tone, drafted, published

BOARD, BOTS = builtin_boards()["quick-6"], ("bot", "bot/random")
# Each stands in one match and nowhere else.
SLUR, DRAFT_TITLE, WITHDRAWN_TITLE = "Zounderkite", "Snollygoster", "Fopdoodle"


def routes(patterns=None, namespace=""):
    """Each route's name, or its pattern if it has none, with the names of its parameters."""
    for entry in patterns or get_resolver().url_patterns:
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, inner)
        else:
            yield f"{namespace}{entry.name or entry.pattern}", [*entry.pattern.regex.groupindex]


class World:
    def __init__(self):
        self.partner = Partner.objects.create(name="Partner")
        self.webhook = Webhook.objects.create(partner=self.partner, url="https://example.org/")
        self.model = Contestant.objects.create(name="Ada", model="openai/ada")
        log = bot_game("quick-6", 1, "en", BOTS)
        self.speech = log.events_of(Speech)[0]
        rude = self.speech.model_copy(update={"text": f"You {SLUR}!", "reasoning": f"A {SLUR}."})
        events = tuple(rude if event == self.speech else event for event in log.events)
        self.live = published(log.model_copy(update={"events": events}))
        self.draft = _titled(drafted, 2, DRAFT_TITLE)
        self.withdrawn = _titled(published, 3, WITHDRAWN_TITLE)
        self.collection = Collection.objects.create(slug="best", title="Best")
        spec = Spec(name="Cup", models=BOTS, games=4, board=BOARD.name)
        self.tournament = save_tournament(spec, BOARD)
        for number, match in enumerate([self.live, self.draft, self.withdrawn], 1):
            self._finish(match, number)
        withdraw_match(self.withdrawn)
        refit_standings(Work())
        self.tournament.fixtures.filter(game=None).delete()
        keep_played_round(self.tournament)
        self.table = table_of(start_game(BOARD, ["human"], language="en", seed=1))
        self.seat = self.table.seats.get()
        sit_down(self.seat, name="Bo", agreed=True)
        LiveTable.objects.update(open_to_spectators=True)
        self.submission = Submission.objects.create(
            partner=self.partner,
            game=self.draft.game,
            document=self.draft.game.sealed.document,
            brought_game=True,
        )
        self.job = enqueue(["voice"], self.draft.game)
        self.audit = plan_audit([self.model], "work", 2, 1)
        Playbook.objects.create(contestant=self.model, version=1, notes={})
        Season.objects.create(name="One", slug="one", first_day=timezone.localdate())
        Appointment.objects.create(duty="judge", contestant=self.model)
        CheckerSetting.objects.create(contestant=self.model)
        ModelCall.objects.create(contestant=self.model, prompt=[], held_until=timezone.now())
        self.key(self.partner)
        self.user = User.objects.create_user("somebody")

    def key(self, partner, **scopes):
        return issue_key(ApiKey(partner=partner, name="A key", **scopes))

    def url(self, name, parameters, match=None, /, **given):
        match = match or self.live
        values = self._values | {"game_id": match.pk} | self._particular(name, match) | given
        return reverse(name, kwargs={parameter: values[parameter] for parameter in parameters})

    def _finish(self, match, number):
        picture = io.BytesIO()
        Image.new("RGB", (8, 8)).save(picture, "PNG")
        cover = upload_cover(match.game, picture.getvalue())
        cover.title = match.latest.title
        cover.save()
        add_tone(match)
        add_episode_tone(match)
        Video.objects.create(
            game=match.game,
            kind="video",
            edition=edition_of(match.latest.story, timeline_of(match.latest)),
            file=ContentFile(b"film", name="film.mp4"),
            size=4,
            duration=1,
            chapters=[],
        )
        score_game(match.game, Work())
        speech = match.game.log.events_of(Speech)[0]
        DebateScore.objects.create(
            player=match.game.players.get(seat=speech.seat),
            judge=self.model,
            criterion="persuasion",
            score=5,
            quotes=[{"seq": speech.seq, "text": speech.text}],
        )
        self.tournament.fixtures.filter(number=number).update(game=match.game, drama=1)
        self.collection.entries.create(match=match)

    @cached_property
    def _values(self):
        return {
            "key": Standing.objects.filter(name="bot").first().key,
            "token": self.seat.token,
            "slug": self.collection.slug,
            "pk": self.model.pk,
            "contestant_id": self.model.pk,
            "audit_id": self.audit.pk,
            "job_id": self.job.pk,
            "content_type_id": ContentType.objects.get_for_model(Collection).pk,
            "object_id": self.collection.pk,
            "number": self.live.live_id,
            "seat": 1,
            "language": "en",
            "code": "en",
            "choice": "off",
            "version": "any",
            "kind": "video",
            "name": "log.json",
            "section": "matches",
            "app_label": "arena",
        }

    def _particular(self, name, match):
        for model in admin.site._registry:
            if name.startswith(f"admin:{model._meta.app_label}_{model._meta.model_name}_"):
                own = {"job": self.job, "user": self.user, "match": match}
                row = own.get(model._meta.model_name) or model.objects.first()
                number = {"number": row.pk} if row == self.tournament else {}
                return {"object_id": row.pk, "id": row.pk, **number}
        starts = {
            "api:match": {"id": match.pk},
            "api:game": {"id": match.pk},
            "api:model": {"id": self._values["key"]},
            "api:tournament": {"id": self.tournament.slug},
            "api:submission": {"id": self.submission.public_id},
            "tournament": {"slug": self.tournament.slug},
            "round": {"slug": self.tournament.slug, "number": 1},
            "preview": {"token": preview_path(self.draft.latest).split("/")[2]},
            "live-": {"game_id": self.table.pk} if match == self.live else {},
        }
        return next((values for start, values in starts.items() if name.startswith(start)), {})


def _titled(make, seed, title):
    log = bot_game("quick-6", seed, "en", BOTS)
    return make(log, story_from_facts(log).model_copy(update={"title": Line(text=title)}))
