"""Staff, a worker, and the desk's forms as a browser would post them."""

from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import reverse

from arena.pipeline.jobs.actions import wake_due_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_job
from games.work import Work
from tests.support.forms import fields_of

PASSWORD = "a long enough phrase"


def staff(group, name=None):
    user = User.objects.create_user(name or group, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def work(*stages):
    """Run the queued jobs of these stages, and those that follow them."""
    wake_due_jobs()
    while job := Job.objects.filter(status="queued", stage__in=stages).order_by("pk").first():
        run_job(job.pk, Work())


def said(response):
    return " ".join(map(str, response.context["messages"]))


class Form:
    """`fields` holds what the page's own markup would send."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self._read(client.get(self.url))

    def press(self, command="save", **changes):
        """`summary_0_text` stands for the field `summary-0-text`."""
        for name, value in changes.items():
            is_line = name.startswith(("title_", "summary", "highlights", "mvp", "episode"))
            self.fields[name.replace("_", "-", 2) if is_line else name] = value
        self._read(self.client.post(self.url, self.fields | {"command": command}, follow=True))
        return self.response

    def _read(self, response):
        self.response = response
        self.fields = {
            name: values if name in ("hidden", "tags") or len(values) > 1 else values[0]
            for name, values in fields_of(response.text).items()
        }


class Screen(Form):
    """A match's review screen."""

    def __init__(self, client, match):
        super().__init__(client, reverse("admin:arena_match_change", args=[match.pk]))
