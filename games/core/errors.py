"""Errors that are fit to show. Each carries a code, from which the desk takes its advice."""

from datetime import datetime
from typing import Literal

# They are stored with jobs and games, so none is renamed. The empty one is any other failure.
Code = Literal[
    "",
    "budget_reached",
    "price_unknown",
    "balance_empty",
    "key_refused",
    "region_refused",
    "access_denied",
    "no_such_model",
    "provider_busy",
    "request_rejected",
    "prompt_cut",
    "reply_unusable",
    "voice_service",
    "disk",
    "database",
    "checklist",
    "interrupted",
    "stopped",
    "not_a_game",
    "encoding",
    "damaged",
    "too_large",
    "archive_closed",
    "reasoning_alone",
    "aiwolf_json",
    "newer_version",
    "bad_log",
    "provider_failed",
    "filtered",
    "server_setting",
    "ffmpeg",
    "cover_gone",
    "audio_gone",
    "no_highlight",
    "other_plan",
    "crashed",
    "no_reason",
    "no_question",
    "one_answer",
    "same_answers",
    "no_debaters",
    "judge_count",
    "no_judge",
    "too_many_debates",
    "too_many_players",
    "too_few_games",
    "other_settings",
    "no_contestant",
    "on_record",
    "too_few_facts",
    "no_advice",
    "table_format",
    "table_size",
    "table_columns",
    "table_row",
    "bad_address",
    "internal_address",
]


class WolfcastError(Exception):
    """A failure whose message names its cause, in English."""

    code: Code = ""

    def __init__(self, message: str = "", code: Code = "") -> None:
        super().__init__(message)
        self.code = code or self.code


class LogError(WolfcastError):
    """A file or a document is no log that can be stored."""


class RuleBreach(WolfcastError):
    """`seq` is the first event that breaks the rules, or None if the setup itself does."""

    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__(message)
        self.seq = seq


class Paused(WolfcastError):
    """Work stopped without loss, and can go on once the cause is mended."""


class Stopped(BaseException):
    """A person has stopped the work. Not an Exception, so that no stage's fallback swallows it."""


class Waiting(Exception):
    """There is nothing to do until then, or until the work is asked for again."""

    def __init__(self, until: datetime) -> None:
        super().__init__(until)
        self.until = until
