"""What a call leaves out of LiteLLM's work. A failure here means that LiteLLM has moved a step."""

import gc
import sys
import threading
from pkgutil import resolve_name

import pytest

from games.actions.calling import ask
from games.actions.contestants import register_contestant
from games.core.prompts import prompt_templates
from games.llm.library import litellm
from games.llm.shortcuts import SKIPPED
from games.work import Work
from tests.support.questions import question

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("place", "name", "instead"), SKIPPED, ids=[step[1] for step in SKIPPED])
def test_each_skipped_step_is_where_it_was(place, name, instead):
    litellm()
    assert getattr(resolve_name(place), name).func is instead


def test_a_call_needs_no_proxy_server_no_event_loop_and_no_record(provider, monkeypatch):
    needless = []
    monkeypatch.setattr(litellm(), "success_callback", [])  # Gemini's route leaves one of its own.
    monkeypatch.setattr(litellm().utils.executor, "submit", lambda *task: needless.append(task))
    monkeypatch.setattr("asyncio.run", needless.append)
    monkeypatch.setitem(sys.modules, "litellm.proxy.openai_files_endpoints.common_utils", None)
    assert ask(question(), Work()) == "yes"
    assert needless == []


def test_a_callback_in_a_contestants_parameters_hears_of_the_call(provider):
    heard = threading.Event()
    contestant = register_contestant("Watched", model=provider.model)
    contestant.parameters = {"success_callback": [lambda *_, **__: heard.set()]}
    assert ask(question(contestant), Work()) == "yes"
    assert heard.wait(30)


def test_garbage_is_still_collected_but_not_sought_in_the_library():
    library = vars(litellm())
    assert gc.isenabled()
    assert not any(found is library for found in gc.get_objects())


def test_a_prompt_is_made_although_its_compiled_template_cannot_be_kept(monkeypatch, tmp_path):
    templates = prompt_templates.__wrapped__("games", "en")
    monkeypatch.setattr(templates.bytecode_cache, "directory", str(tmp_path / "gone"))
    assert templates.get_template("rules.j2").name == "rules.j2"
