import re

from django.apps.registry import Apps
from django.db import migrations

# Release 0.1 stored no codes, and chose its advice by these words. The first that is found counts.
CODES = {
    "the budget is reached": "budget_reached",
    "the price of .* is unknown": "price_unknown",
    "balance is empty": "balance_empty",
    "not accept the key|wants a key|key is missing or wrong|put the key in it": "key_refused",
    "no such model or address|nor a model that LiteLLM knows": "no_such_model",
    "rate limit is reached|call timed out|failing or unreachable": "provider_busy",
    "rejects the request|fit the model's context": "request_rejected",
    "not usably|no usable": "reply_unusable",
    "Microsoft's service": "voice_service",
    "could not be written|No space left": "disk",
    "cannot be published": "checklist",
    "^interrupted$": "interrupted",
    r"crashed \d+ times": "crashed",
}


def give_codes(apps: Apps, schema_editor: object) -> None:
    for model, cause, code in [
        ("arena.Job", "error", "error_code"),
        ("games.Game", "pause_reason", "pause_code"),
    ]:
        rows = apps.get_model(model)._base_manager.filter(**{code: ""}).exclude(**{cause: ""})
        for pk, words in list(rows.values_list("pk", cause)):
            found = next((each for sign, each in CODES.items() if re.search(sign, words)), "")
            rows.filter(pk=pk).update(**{code: found})


class Migration(migrations.Migration):
    dependencies = [("arena", "0010_receipts"), ("games", "0006_error_codes")]

    operations = [migrations.RunPython(give_codes, migrations.RunPython.noop)]
