"""What a failure means and what to do about it, in the reader's language.

A cause is stored in English: it is written by code that knows no reader, and quotes providers.
"""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.actions.importing import Imported

# The first pattern that is found in the cause counts. The empty one is in every cause.
_JOB_ADVICE = {
    "the budget is reached": _(
        "The budget is used up. Raise it on the screen of the game, tournament or audit."
    ),
    "the price of .* is unknown": _(
        "A budget needs the model's price. Set it under Contestants, then retry."
    ),
    "balance is empty": _("The account at the provider is empty. Top it up, then retry."),
    "not accept the key|wants a key|key is missing or wrong|put the key in it": _(
        "The provider's key is missing or wrong. Set it for the workers, restart them, and retry."
    ),
    "not serve this region": _(
        "The provider does not serve the workers' region. Choose another provider."
    ),
    "provider denies access": _(
        "The provider denies access. Check the key, and which models its account may use."
    ),
    "server cut the prompt": _(
        "The model's server cuts prompts short. Give it a larger context, then retry."
    ),
    "no such model or address|nor a model that LiteLLM knows": _(
        "There is no such model. Check its LiteLLM name and base URL under Contestants."
    ),
    "rate limit is reached|call timed out|failing or unreachable": _(
        "The provider is busy or cannot be reached. Retry later."
    ),
    "rejects the request|fit the model's context": _(
        "The provider refuses the request. Check the model's parameters under Contestants."
    ),
    "not usably|no usable|could not be used": _(
        "The model's answer could not be used. Retry, or choose another."
    ),
    "Microsoft's service": _("The voice service did not answer. Retry later."),
    "could not be written|No space left": _(
        "A file could not be written. Have the server's disk looked at, then retry."
    ),
    "cannot be published": _("The checklist blocks publishing. Open the match to see why."),
    "^interrupted$": _("It was stopped at a terminal. Retry, and it goes on from there."),
    "": _("It stopped on an error. Retry, and if it stops again, pass this on to an operator."),
}
_IMPORT_ADVICE = {
    "not a game in a format|holds no game|file is empty": _(
        "It is not a game in a format that Wolfcast reads."
    ),
    "encoding cannot be told": _("The text cannot be read. Save the file as UTF-8."),
    "cut off|damaged": _("The file is cut off or damaged. Export or download it again."),
    "the limit of|its limit of": _("It is too large. Upload fewer games at a time."),
    "unpack": _("This archive cannot be opened. Unpack it, and upload its files."),
    "only the reasoning": _("Upload it together with its game_complete.json."),
    "AIWolf server's JSON": _("Upload the .log file of this AIWolf game instead."),
    "upgrade Wolfcast": _("It comes from a newer Wolfcast than this one."),
    "": _("The log is malformed, unfinished or against the rules. Ask whoever made it to mend it."),
}


def job_cause(cause: str, limit: int = 400) -> str:
    """The advice, with the cause below it."""
    return _explained(_advice(_JOB_ADVICE, cause), cause, limit) if cause else ""


def import_cause(refused: Imported) -> str:
    cause = refused.error.removeprefix(f"{refused.name}: ")
    said = _("%(file)s was not imported. %(advice)s")
    advice = _advice(_IMPORT_ADVICE, cause)
    return _explained(said % {"file": refused.name, "advice": advice}, cause, 400)


def _advice(table: Mapping[str, Any], cause: str) -> str:
    return next(str(advice) for pattern, advice in table.items() if re.search(pattern, cause))


def _explained(advice: str, cause: str, limit: int) -> str:
    markup = '<span class="cause">{} <small lang="en">{}</small></span>'
    return format_html(markup, advice, Truncator(cause).chars(limit))
