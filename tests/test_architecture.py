"""What docs/architecture.md says, as far as import-linter cannot hold it."""

import ast
import inspect
import re
from importlib import import_module

import pytest

from tests.conftest import ROOT

ENTRY_POINTS = ("web", "api", "admin", "management", "presentation", "pipeline/stages")
WRITES = {"save", "delete", "create", "bulk_create", "bulk_update"}
WRITES |= {"get_or_create", "update_or_create"}
# Django's admin saves and deletes the row that its screen shows.
ADMIN_HOOKS = {"save_model", "delete_queryset"}


def writes_in(node):
    if getattr(node, "name", None) in ADMIN_HOOKS:
        return
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        # A dict or a set is updated with an argument, and rows with keywords alone.
        updates = node.func.attr == "update" and not node.args
        if updates or (node.func.attr in WRITES and ast.unparse(node.func.value) != "form"):
            yield ast.unparse(node)
    for child in ast.iter_child_nodes(node):
        yield from writes_in(child)


def writes_under(folder):
    return [w for f in folder.rglob("*.py") for w in writes_in(ast.parse(f.read_text("utf-8")))]


@pytest.mark.parametrize("package", ENTRY_POINTS)
def test_an_entry_point_writes_only_through_actions(package):
    assert writes_under(ROOT / "arena" / package) == []


def test_the_search_for_writes_finds_those_of_the_actions():
    assert len(writes_under(ROOT / "arena/publishing")) > 20


@pytest.mark.parametrize(
    ("path", "parameters"),
    [
        ("summaries.actions.write_story", "game work"),
        ("summaries.actions.check_story", "game story work"),
        ("summaries.actions.sign_off", "game line editor reason"),
        ("summaries.queries.written_story", "game"),
        ("summaries.queries.publishable_story", "game"),
        ("summaries.queries.standings", "game story"),
        ("summaries.queries.unpublishable_lines", "game story"),
        ("summaries.queries.credit_of", "game story"),
        ("summaries.story.Line", "text events"),
        ("games.work.Work", ""),
        ("games.errors.WolfcastError", "message"),
    ],
)
def test_the_public_python_names_stay_where_they_were(path, parameters):
    module, _, name = path.rpartition(".")
    taken = inspect.signature(getattr(import_module(module), name)).parameters
    assert list(taken)[: len(parameters.split())] == parameters.split()


def test_every_file_that_the_manual_names_exists():
    pages = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
    folders = "arena|games|media|summaries|templates|static|tests|benchmarks"
    named = {
        re.sub(r"\b(LANGUAGE|fr)\b", "*", path)
        for page in pages
        for path in re.findall(rf"`((?:{folders})/[\w/.*-]*)`", page.read_text("utf-8"))
    }
    named -= {"games/ID/"}  # An address of the API.
    assert len(named) > 30
    assert [path for path in named if not any(ROOT.glob(path.rstrip("/")))] == []
