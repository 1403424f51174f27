"""Put verdicts on record, among them an editor's."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from games.core.errors import WolfcastError
from games.core.records import printable
from games.models import Game
from summaries.models import Verdict
from summaries.story import Line


def sign_off(game: Game, line: Line, *, editor: str, reason: str) -> Verdict:
    """Let a line be published on an editor's word. The verdicts it overrules stay on record."""
    editor, reason = printable(editor).strip()[:200], printable(reason).strip()
    if not editor or not reason:
        raise WolfcastError(_("A sign-off needs the editor's name and a reason."))
    verdict = Verdict.on(
        game, line, Verdict.Outcome.SUPPORTED, reason, given_by=Verdict.Giver.EDITOR, giver=editor
    )
    record_verdicts(game, [verdict])
    return verdict


@transaction.atomic
def record_verdicts(game: Game, verdicts: Iterable[Verdict]) -> None:
    """Each replaces what the same giver said of the same line before, unless it says the same."""
    Game.objects.select_for_update(no_key=True).get(pk=game.pk)
    for verdict in verdicts:
        earlier = game.verdicts.filter(
            key=verdict.key, given_by=verdict.given_by, giver=verdict.giver
        )
        same = earlier.filter(
            outcome=verdict.outcome, reason=verdict.reason, settings=verdict.settings
        )
        if not same.exists():
            earlier.delete()
            verdict.save()
