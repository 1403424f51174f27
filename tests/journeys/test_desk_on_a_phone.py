"""Every screen of the desk at 360 px: controls that a finger can hit, and nothing off the side.

None of them holds unsaved work before anything is typed.
"""

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.urls import reverse

from arena.pipeline.jobs.models import Job
from arena.publishing.workflow import submit_for_review
from tests.support.desk import client_of
from tests.support.world import World

# A box is ticked through its label too. The review's list of parts is meant to be swiped.
FAULTS = r"""() => {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  const controls = `a[href], button, summary, select, textarea, input, [role=button],
    [role=combobox], [x-on\\:click]`;
  const suitsAFinger = (target) => {
    const { width, height } = target.getBoundingClientRect();
    return Math.min(width, height) > 43.9;
  };
  const faults = new Set();
  for (const control of document.querySelectorAll(controls)) {
    const { width, right } = control.getBoundingClientRect();
    if (width <= 1 || right <= 0 || getComputedStyle(control).visibility === "hidden") continue;
    const labels = control.type === "checkbox" ? control.labels : [];
    const name = control.outerHTML.replace(/\s+/g, " ").slice(0, 150);
    if (![control, ...labels].some(suitsAFinger)) faults.add(`small: ${name}`);
    if (right > 360.5 && !control.closest(".bar nav")) faults.add(`off the side: ${name}`);
  }
  for (const part of document.querySelectorAll("html, #main, #content"))
    if (part.scrollWidth > 360) faults.add(`${part.id || "the page"} scrolls sideways`);
  if (document.querySelector("[data-unsaved]")) faults.add("it would ask before it is left");
  return [...faults];
}"""


def screens(world):
    yield reverse("admin:index")
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        yield reverse(f"{name}_add")
        if model.objects.exists():
            yield world.url(f"{name}_change", ["object_id"])
    yield world.url("admin:arena_match_change", ["object_id"], world.draft)
    yield world.url("admin:arena_match_history", ["object_id"])
    yield world.url("admin:arena_match_revision", ["game_id", "number"])
    yield world.url("admin:arena_collection_delete", ["object_id"])
    yield world.url("admin:arena_collection_history", ["object_id"])
    yield reverse("admin:games_game_debate")
    yield reverse("admin:password_change")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_screen_suits_a_phone(visit, live_server, transactional_db, language):
    world, owner = World(), User.objects.create_superuser("owner")
    submit_for_review(world.draft, owner)
    Job.objects.bulk_create(Job(stage="voice", subject=n) for n in range(101))  # three pages
    Job.objects.update(status="failed", error="x" * 300, error_code="provider_busy")
    page, client = visit("/admin/login/", language=language, phone=True), client_of(owner)
    faults = {"login": page.evaluate(FAULTS)}
    session = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
    page.context.add_cookies([session])
    for url in screens(world):
        if client.get(url).status_code != 403:  # Some rows are added only by the product.
            assert page.goto(url).ok, url
            faults[url] = page.evaluate(FAULTS)

    page.goto(reverse("admin:arena_match_changelist"))
    page.locator(".action-select").first.check()
    page.locator("[name=action]").select_option("publish")
    faults["selection"] = page.evaluate(FAULTS)
    with page.expect_navigation():
        page.locator("[name=index]").click()
    faults["bulk"] = page.evaluate(FAULTS)
    page.goto(world.url("admin:arena_match_change", ["object_id"]))
    page.locator("[data-tool=cite]").first.click()
    faults["picker"] = page.evaluate(FAULTS)
    assert {screen: found for screen, found in faults.items() if found} == {}
