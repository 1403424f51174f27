"""A partner's view of the API."""

from django.test import Client

from arena.partners.keys import issue_key
from arena.partners.models import ApiKey, Partner
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_job
from games.work import Work


def new_key(partner="Acme", **fields):
    partner, _ = Partner.objects.get_or_create(name=partner)
    fields = {"can_write": True, "rate_limit": 100_000} | fields
    return issue_key(ApiKey(partner=partner, name="test", **fields))


class Api:
    def __init__(self, key=None):
        self.client = Client(headers={"Authorization": f"Bearer {key}"} if key else {})

    def get(self, path, headers=None, **query):
        address = path if path.startswith("http") else f"/api/v1/{path}"
        return self.client.get(address, query_params=query, headers=headers)

    def __call__(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def all(self, path, **query):
        """Every item of a list, page after page."""
        page = self(path, **query)
        rest = self.all(path, **query | {"cursor": page["next_cursor"]}) if page["has_more"] else []
        return page["data"] + rest

    def submit(self, body, key=None):
        body = body if isinstance(body, bytes) else body.model_dump_json()
        headers = {} if key is None else {"Idempotency-Key": key}
        return self.client.post("/api/v1/submissions/", body, "application/json", headers=headers)


def problem(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    return response.json()


def write_drafts():
    """What a worker does for a submission, short of pictures and sound."""
    while job := Job.objects.filter(status="queued", stage__in=["score", "read", "story"]).first():
        run_job(job.pk, Work())
