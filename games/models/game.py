import secrets
from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.core.errors import WolfcastError
from games.core.languages import written_language
from games.debate.log import DebateLog
from games.logs import AnyLog
from games.models.calls import Budget
from games.models.contestant import Contestant
from games.models.playbooks import Playbook
from games.translating import translated
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import guest_name

# No vowels and no look-alikes: an id spells no word and survives being read aloud.
_ID_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"


def new_id() -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(10))


class _Originals(models.Manager["Game"]):
    def get_queryset(self) -> models.QuerySet["Game"]:
        return super().get_queryset().filter(original=None)


class Game(models.Model):
    """A game or a debate; or, if it has an `original`, that one's edition in another language.

    An edition has a match, stories and media of its own, but no players, events or scores.
    """

    class Kind(models.TextChoices):
        WEREWOLF = "werewolf", _("Werewolf game")
        DEBATE = "debate", _("Debate")

    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        PAUSED = "paused", _("Paused")
        FINISHED = "finished", _("Finished")

    class Origin(models.TextChoices):
        PLAYED = "played", _("Played")
        IMPORTED = "imported", _("Imported")
        SAMPLE = "sample", _("Sample")
        EDITION = "edition", _("Edition")

    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False)
    kind = models.CharField(
        _("kind"), max_length=10, choices=Kind, default=Kind.WEREWOLF, db_default=Kind.WEREWOLF
    )
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.PLAYING, db_index=True
    )
    pause_reason = models.TextField(blank=True)
    pause_code = models.CharField(max_length=30, blank=True, db_default="")
    resumed_at = models.JSONField(
        default=list, db_default=[], blank=True, help_text="Unix seconds: the end of each stop."
    )
    budget = models.ForeignKey(Budget, models.PROTECT, null=True, blank=True, related_name="games")
    origin = models.CharField(_("origin"), max_length=10, choices=Origin)
    original = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    setup = models.JSONField(help_text="The log without its events.")
    language = models.CharField(_("language"), max_length=30)
    board = models.CharField(_("board"), max_length=60)
    edition = models.CharField(max_length=10, blank=True, help_text="Of the prompts, once sealed.")
    winner = models.CharField(max_length=10, blank=True)
    win_type = models.CharField(max_length=20, blank=True)
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True)
    held = models.BooleanField(
        default=False, db_default=False, help_text="Sent by a partner, and not accepted yet."
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True, db_index=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # Whatever lists, counts, rates or exports games starts from here.
    objects = _Originals()
    with_editions = models.Manager["Game"]()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            models.UniqueConstraint(
                fields=["fingerprint"],
                condition=models.Q(origin="imported") & ~models.Q(fingerprint=""),
                name="game_imported_once",
            ),
            # Partial, so that no query for the originals is planned on this index.
            models.UniqueConstraint(
                fields=["original", "language"],
                condition=models.Q(original__isnull=False),
                name="edition_once",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def is_debate(self) -> bool:
        return self.kind == self.Kind.DEBATE

    @property
    def as_played(self) -> "Game":
        """The game that has the players, the scores and the mistakes."""
        return self.original or self

    @property
    def any_log(self) -> AnyLog:
        return self.debate if self.is_debate else self.log

    @cached_property
    def log(self) -> GameLog:
        if self.original:
            return translated(self.original.log, self.language, self.translation.words)
        log = GameLog.model_validate_json(self._document(self.Kind.WEREWOLF), context="sealed")
        return self._without_hidden_names(log)

    @cached_property
    def debate(self) -> DebateLog:
        if self.original:
            return translated(self.original.debate, self.language, self.translation.words)
        return DebateLog.model_validate_json(self._document(self.Kind.DEBATE))

    @property
    def log_document(self) -> str:
        """The log as JSON: the very text that was sealed, unless a name is hidden."""
        has_hidden = self.players.filter(name_hidden=True).exists()
        return self.log.model_dump_json() if has_hidden else self.sealed.document

    def _without_hidden_names(self, log: GameLog) -> GameLog:
        """All that is shown is made from `log`, so here a hidden name leaves all of it."""
        people = [player.seat for player in log.players if player.kind == "human"]
        if not people or self.origin != self.Origin.PLAYED:
            return log
        guest, players = guest_name(written_language(log.language)), list(log.players)
        for seat in self.players.filter(name_hidden=True).values_list("seat", flat=True):
            name = f"{guest} #{seat}" if len(people) > 1 else guest
            players[seat - 1] = log.player(seat).model_copy(update={"name": name})
        return log.model_copy(update={"players": tuple(players)})

    def _document(self, kind: Kind) -> str:
        if self.kind != kind:
            raise WolfcastError(f"game {self.id} is of the kind {self.kind}, and this needs {kind}")
        if self.status != self.Status.FINISHED:
            raise WolfcastError(f"game {self.id} is {self.status}, so it has no log yet")
        return self.sealed.document


class Player(models.Model):
    class Kind(models.TextChoices):
        MODEL = "model", _("Model")
        BOT = "bot", _("Bot")
        HUMAN = "human", _("Person")
        AGENT = "agent", _("Outside agent")

    game = models.ForeignKey(Game, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=200)
    name_hidden = models.BooleanField(_("name hidden"), default=False, db_default=False)
    kind = models.CharField(max_length=10, choices=Kind)
    model = models.CharField(max_length=200, blank=True, db_index=True)
    contestant = models.ForeignKey(
        Contestant, models.PROTECT, null=True, blank=True, related_name="players"
    )
    playbook = models.ForeignKey(
        Playbook, models.PROTECT, null=True, blank=True, related_name="players"
    )
    role = models.CharField(max_length=20)
    camp = models.CharField(max_length=10)

    class Meta:
        ordering = ["game_id", "seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="player_seat_once")]

    def __str__(self) -> str:
        return f"{self.seat}. {self.name}"
