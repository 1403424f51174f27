"""What a failure means and what to do about it, in the reader's language.

A cause is stored in English: it is written by code that knows no reader, and quotes providers.
"""

from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.actions.importing import Imported

ADVICE = {
    "budget_reached": _(
        "The budget is used up. Raise it on the screen of the game, tournament or audit."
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
    "disk": _("A file could not be written. Have the server's disk looked at, then retry."),
    "checklist": _("The checklist blocks publishing. Open the match to see why."),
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
}


def explained(cause: str, code: str, limit: int = 400) -> str:
    """The advice, with the cause below it."""
    return _markup(ADVICE.get(code, ADVICE[""]), cause, limit) if cause else ""


def import_cause(refused: Imported) -> str:
    cause = refused.error.removeprefix(f"{refused.name}: ")
    said = _("%(file)s was not imported. %(advice)s")
    advice = ADVICE[refused.code]
    return _markup(said % {"file": refused.name, "advice": advice}, cause, 400)


def _markup(advice: object, cause: str, limit: int) -> str:
    markup = '<span class="cause">{} <small lang="en">{}</small></span>'
    return format_html(markup, advice, Truncator(cause).chars(limit))
