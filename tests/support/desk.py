"""Staff, a worker, and the desk's forms as a browser would post them."""

from html.parser import HTMLParser

from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import reverse

from arena.pipeline.jobs.actions import wake_due_jobs
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_job
from games.work import Work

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


class Form(HTMLParser):
    """`fields` holds what the page's own markup would send."""

    def __init__(self, client, url):
        super().__init__()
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
        self.response, self.fields, self._open, self._skipping = response, {}, None, False
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        self._skipping |= tag == "template"
        if self._skipping:
            return
        if tag == "input" and kind == "checkbox" and "checked" in attributes:
            self.fields.setdefault(name, []).append(attributes.get("value", "on"))
        elif tag == "input" and kind == "hidden" and name in ("hidden", "tags"):
            self.fields.setdefault(name, []).append(attributes["value"])
        elif tag == "input" and name and kind not in ("checkbox", "file"):
            self.fields[name] = attributes.get("value", "")
        elif tag in ("select", "textarea"):
            self._open = tag, name
        elif tag == "option" and ("selected" in attributes or self._open[1] not in self.fields):
            self.fields[self._open[1]] = attributes["value"]

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]] = text.removeprefix("\n")

    def handle_endtag(self, tag):
        self._skipping &= tag != "template"
        if tag in ("select", "textarea"):
            self._open = None


class Screen(Form):
    """A match's review screen."""

    def __init__(self, client, match):
        super().__init__(client, reverse("admin:arena_match_change", args=[match.pk]))
