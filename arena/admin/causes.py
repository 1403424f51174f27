"""What a failure means and what to do about it, in the reader's language.

A cause is stored in English: it is written by code that knows no reader, and quotes providers.
Its code chooses what the reader is told.
"""

from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from arena.presentation.language import visitor_language
from games.actions.importing import Imported
from games.core.errors import WolfcastError

ADVICE = {
    "budget_reached": _(
        "It paused at its budget. An operator can go on with a higher one, from the screen of "
        "the game, debate, tournament or audit."
    ),
    "price_unknown": _("A budget needs the model's price. Set it under Contestants, then retry."),
    "balance_empty": _("The account at the provider is empty. Top it up, then retry."),
    "key_refused": _(
        "The provider's key is missing or wrong. Set it for the workers, restart them, and retry."
    ),
    "region_refused": _(
        "The provider does not serve the workers' region. Choose another provider."
    ),
    "access_denied": _(
        "The provider denies access. Check the key, and which models its account may use."
    ),
    "prompt_cut": _("The model's server cuts prompts short. Give it a larger context, then retry."),
    "no_such_model": _(
        "There is no such model. Check its LiteLLM name and base URL under Contestants."
    ),
    "provider_busy": _("The provider is busy or cannot be reached. Retry later."),
    "request_rejected": _(
        "The provider refuses the request. Check the model's parameters under Contestants."
    ),
    "reply_unusable": _("The model's answer could not be used. Retry, or choose another."),
    "voice_service": _("The voice service did not answer. Retry later."),
    "disk": _("The server's disk is full, or cannot be written to. Have it looked at, then retry."),
    "database": _("The database is locked, read-only or down. Have it looked at, then retry."),
    "checklist": _("The checklist blocks publishing. Open the match to see why."),
    "stopped": _("It was stopped at the desk. Nothing is lost, and it can go on from there."),
    "interrupted": _("It was stopped at a terminal. Retry, and it goes on from there."),
    "": _("It stopped on an error. Retry, and if it stops again, pass this on to an operator."),
    "not_a_game": _("It is not a game in a format that Wolfcast reads."),
    "encoding": _("The text cannot be read. Save the file as UTF-8."),
    "damaged": _("The file is cut off or damaged. Export or download it again."),
    "too_large": _("It is too large. Upload fewer games at a time."),
    "archive_closed": _("This archive cannot be opened. Unpack it, and upload its files."),
    "reasoning_alone": _("Upload it together with its game_complete.json."),
    "aiwolf_json": _("Upload the .log file of this AIWolf game instead."),
    "newer_version": _("It comes from a newer Wolfcast than this one."),
    "bad_log": _(
        "The log is malformed, unfinished or against the rules. Ask whoever made it to mend it."
    ),
    "provider_failed": _("The call to the provider failed. Retry, or choose another provider."),
    "filtered": _("The provider's content filter refuses the prompt. Choose another model."),
    "server_setting": _("A setting of the server is wrong. Have an operator mend it, then retry."),
    "ffmpeg": _("ffmpeg could not make the file. Retry, or have an operator look at the server."),
    "cover_gone": _("The uploaded cover's file is gone. Upload it again."),
    "audio_gone": _("The audio's file is gone. Have an operator produce the match again."),
    "no_highlight": _("The draft has no such highlight. Add one, and render it again."),
    "other_plan": _("The prompts or models have changed since this audit began. Start another."),
    "crashed": _("It broke off several times in a row. Have the workers looked at, then retry."),
    "no_reason": _("A sign-off needs the editor's name and a reason."),
    "no_question": _("Write a question."),
    "one_answer": _("Give both answers, or neither."),
    "same_answers": _("The two answers are the same."),
    "no_debaters": _("Choose at least one debater. Only the protocol Direct needs none."),
    "judge_count": _("Choose 1 to 9 judges."),
    "no_judge": _("No model judges a debate in which it argues. Add another model as a judge."),
    "too_many_debates": _("That makes more than 100 debates. Choose fewer models or protocols."),
    "too_many_players": _("The board has too few seats. Seat fewer, or choose a larger board."),
    "too_few_games": _("These settings need more games. Raise the number of games."),
    "other_settings": _(
        "A tournament of this name has other models, or another board, seating, language or seed. "
        "Set them back to go on with it, or choose another name."
    ),
    "no_contestant": _("That model is no longer registered. Reload the page."),
    "on_record": _("A model that has games or calls on record cannot be removed."),
    "too_few_facts": _("The stored games hold too few facts. Ask for fewer items, or add games."),
    "no_advice": _("This audit recommends no setting for that model."),
    "table_format": _("Save the file as CSV or as JSON Lines, and upload it again."),
    "table_size": _("The file is over the limit of 20 MB or of 500 rows. Split it."),
    "table_columns": _("A column is missing or misspelt. Check the names in the file's header."),
    "table_row": _("The file has no rows, or a faulty one. Mend it, and upload it again."),
    "bad_address": _("Give an address such as https://example.org/hook, with no login in it."),
    "internal_address": _(
        "Nothing is sent to an internal address unless WOLFCAST_WEBHOOKS_ALLOW_INTERNAL is on."
    ),
}
# The advice says it all. The stored words would repeat it, or give figures that have since changed.
_SAID_IN_FULL = {
    *("budget_reached", "interrupted", "stopped", "no_question", "one_answer", "same_answers"),
    *("no_debaters", "judge_count", "too_many_debates", "no_reason"),
}
# Raised by `arena` for the reader of this very request, and so translated already.
_IN_THE_READERS_WORDS = ("", "checklist")


def advice(code: str) -> str:
    return str(ADVICE.get(code, ADVICE[""]))


def explained(cause: str, code: str, limit: int = 400) -> str:
    """Why work stopped, from what was stored."""
    return _markup(advice(code), cause, code, limit) if cause else ""


def refusal(error: WolfcastError) -> str:
    """Why a form or a button was refused."""
    if error.code in _IN_THE_READERS_WORDS:
        return str(error)
    return explained(str(error), error.code)


def import_cause(refused: Imported) -> str:
    cause = refused.error.removeprefix(f"{refused.name}: ")
    said = _("%(file)s was not imported. %(advice)s")
    return _markup(
        said % {"file": refused.name, "advice": advice(refused.code)}, cause, refused.code
    )


def _markup(said: str, cause: str, code: str, limit: int = 400) -> str:
    if code in _SAID_IN_FULL:
        return format_html('<div class="cause">{}</div>', said)
    exact = format_html('<small lang="en">{}</small>', Truncator(cause).chars(limit))
    if visitor_language() != "en":
        fold = "<details><summary>{}</summary>{}</details>"
        exact = format_html(fold, _("The exact words, in English"), exact)
    return format_html('<div class="cause">{} {}</div>', said, exact)
