"""The schema may only grow. `UPDATE_SNAPSHOTS=1 pytest` on this file records that it has."""

import copy
import json
import os
from pathlib import Path

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from arena.api.schema import openapi_document

SNAPSHOT = Path(__file__).parents[3] / "docs" / "openapi.json"
# The last is a hash of an enumeration's values, which may grow.
PROSE = {"description", "summary", "title", "tags", "x-spec-enum-id"}
# New beside an old parameter's type, each would refuse what used to pass.
NARROWING = {"enum", "pattern", "minimum", "maximum", "minLength", "maxLength", "required"}


def breaks(old, new, place=""):
    """Where `new` no longer keeps a promise of `old`."""
    keyword = place.rpartition("/")[2]
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _breaks_in_object(old, new, place)
    elif keyword == "parameters":
        old, new = ({parameter["name"]: parameter for parameter in side} for side in (old, new))
        yield from breaks(old, new, f"{place}/properties")
        yield from (f"{place}/{n} is demanded" for n in new.keys() - old if new[n].get("required"))
    elif keyword in ("enum", "required", "oneOf", "security") and isinstance(old, list):
        yield from (f"{place} lost {item}" for item in old if item not in new)
        if keyword == "required" and "/requestBody/" in place:
            yield from (f"{place} demands {item}" for item in new if item not in old)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from breaks(*pair, f"{place}/{index}")
    elif old != new:
        yield f"{place} was {old}, and is {new}"


def _breaks_in_object(old, new, place):
    holds_names = place.endswith("/properties")
    for name in old.keys() - (set() if holds_names else PROSE):
        if name in new:
            yield from breaks(old[name], new[name], f"{place}/{name}")
        else:
            yield f"{place}/{name} is gone"
    if "/parameters/" in place and not holds_names:
        yield from (f"{place} gained {name}" for name in NARROWING & (new.keys() - old.keys()))
    if "operationId" in old and "parameters" not in old:
        yield from breaks([], new.get("parameters", []), f"{place}/parameters")


@pytest.fixture(scope="module")
def document():
    GENERATOR_STATS.reset()
    return json.loads(json.dumps(openapi_document()))


def test_it_is_valid_openapi(document):
    validate_schema(document)
    assert not GENERATOR_STATS


def test_it_only_grows_and_the_snapshot_keeps_up(document):
    assert list(breaks(json.loads(SNAPSHOT.read_text("utf-8")), document)) == []
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", "utf-8")
    is_recorded = json.loads(SNAPSHOT.read_text("utf-8")) == document
    assert is_recorded, "run: UPDATE_SNAPSHOTS=1 pytest tests/arena/api/test_schema.py"


def test_the_comparison_tells_growth_from_loss(document):
    def is_broken_by(change):
        new = copy.deepcopy(document)
        change(new["components"]["schemas"]["Match"], new["paths"]["/api/v1/matches/"]["get"])
        return any(breaks(document, new))

    assert not is_broken_by(lambda match, _: match["properties"].update(new={"type": "string"}))
    assert not is_broken_by(lambda match, _: match["properties"]["win_type"]["enum"].append("new"))
    assert not is_broken_by(lambda _, get: get["parameters"].insert(0, {"name": "new"}))
    assert is_broken_by(lambda match, _: match["properties"].pop("title"))
    assert is_broken_by(lambda match, _: match["properties"]["id"].update(type="integer"))
    assert is_broken_by(lambda match, _: match["required"].remove("id"))
    assert is_broken_by(lambda _, get: get["parameters"].pop())
    assert is_broken_by(lambda _, get: get["parameters"].append({"name": "new", "required": True}))
    assert is_broken_by(lambda _, get: get["parameters"][0]["schema"].update(pattern="a"))
    assert is_broken_by(lambda _, get: get["security"].remove({}))
