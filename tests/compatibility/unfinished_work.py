"""People's work in every state: `leave()` makes it, and `take_up()` says what became of it.

Both run inside an installation. A release leaves the work, and every later one takes it up.
"""

import json
from datetime import timedelta

from django.contrib.auth.models import Group, User
from django.test import Client
from django.utils import timezone

from arena.models import ApiKey, Collection, Job, Match, Partner
from arena.partners.keys import issue_key, revoke_keys
from arena.pipeline.jobs.actions import take_due_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.running import run_job
from arena.pipeline.registry import plan
from arena.publishing import actions, collections, editing, featuring, workflow
from arena.publishing.actions import Seen
from games.actions.playing import start_game
from games.models import Game, Tournament
from games.queries.boards import find_board
from games.work import Work
from tests.support.desk import PASSWORD, Screen

DRAFT_TITLE = "A title that waits for review"


def leave():
    """Needs three published matches. Prints their ids, and the keys."""
    editor = User.objects.create_user("editor", password=PASSWORD, is_staff=True)
    editor.groups.add(Group.objects.get(name="publisher"))
    edited, scheduled, withdrawn = Match.objects.order_by("published_at")[:3]
    best = Collection.objects.create(slug="best", title="Best")
    collections.collect_matches(best, [scheduled, edited])
    featuring.feature_match(edited, editor, featured=True)

    content = edited.latest.content
    title = content.story.title.model_copy(update={"text": DRAFT_TITLE, "author": "editor"})
    speech = next(event for event in edited.game.log.events if event.type == "speech")
    changes = {"story": content.story.model_copy(update={"title": title}), "hidden": {speech.seq}}
    editing.save_draft(edited, content.model_copy(update=changes), editor, edited.latest)
    editing.sign_line_off(edited, title, editor, "A title claims nothing.")
    workflow.submit_for_review(edited, editor)

    for match in scheduled, withdrawn:
        actions.withdraw_match(match, editor)
    soon = timezone.now() + timedelta(seconds=5)
    workflow.schedule_match(scheduled, editor, Seen.of(scheduled), soon)

    partner = Partner.objects.create(name="Partner")
    keys = {name: issue_key(ApiKey(partner=partner, name=name)) for name in ("key", "revoked")}
    revoke_keys(ApiKey.objects.filter(name="revoked"))

    queued = start_game(find_board("quick-6"), ["bot"] * 6, language="zh", seed=9)
    submit(plan(play=True, publish=True), queued)
    games = {"edited": edited, "scheduled": scheduled, "withdrawn": withdrawn, "queued": queued}
    print(json.dumps({name: game.pk for name, game in games.items()} | keys))


def take_up(left):
    """Do what a worker would, then what the editor would. Prints what they find."""
    while jobs := take_due_jobs(all_queued=True):
        for job in jobs:
            run_job(job.pk, Work())
    visitor, editor = Client(headers={"host": "localhost"}), Client(headers={"host": "localhost"})
    editor.post("/admin/login/", {"username": "editor", "password": PASSWORD})

    def page(name):
        return visitor.get(f"/matches/{left[name]}/")

    def called_with(key):
        headers = {"authorization": f"Bearer {left[key]}"}
        return visitor.get("/api/v1/matches/", headers=headers).status_code

    edited = Match.objects.get(pk=left["edited"])
    found = {
        "pages": {n: page(n).status_code for n in ("edited", "scheduled", "withdrawn", "queued")},
        "keys": [called_with("key"), called_with("revoked")],
        "collection": [entry.match_id for entry in Collection.objects.get().entries.all()],
        "draft": [edited.in_review, edited.featured, DRAFT_TITLE in page("edited").text],
        "tournament": Game.objects.filter(
            pk__in=Tournament.objects.get(slug="queued").fixtures.values("game"), status="finished"
        ).count(),
        "jobs": sorted(Job.objects.exclude(status="done").values_list("stage", "status")),
    }
    Screen(editor, edited).press("publish")
    edited.refresh_from_db()
    found["published"] = [DRAFT_TITLE in page("edited").text, len(edited.live.hidden)]
    print(json.dumps(found))
