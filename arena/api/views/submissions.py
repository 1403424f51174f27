import re

from django.http import HttpRequest, HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from arena.api.endpoint import Endpoint, found, json_response
from arena.api.parameters import Paging, read_cursor
from arena.api.resources.submissions import Draft, Submission, SubmissionList
from arena.api.schema import operation
from arena.partners import models
from arena.presentation.problems import Refusal
from arena.publishing.submissions import KeyReused, draft_of, submissions_of, submit_log
from games.core.errors import WolfcastError
from games.files import limits

_KEY_PATTERN = r"^[!-~]{1,255}$"
_FILE = {"type": "string", "format": "binary"}
_BODIES = {
    "application/octet-stream": _FILE,
    "multipart/form-data": {
        "type": "object",
        "properties": {"file": {"type": "array", "items": _FILE, "minItems": 1}},
        "required": ["file"],
    },
}
_HEADERS = [
    OpenApiParameter(
        "Idempotency-Key",
        {"type": "string", "pattern": _KEY_PATTERN},
        OpenApiParameter.HEADER,
        description="Sending the same log with the same key again returns the first submission.",
    ),
    OpenApiParameter("Location", str, OpenApiParameter.HEADER, required=True, response=[202]),
    OpenApiParameter(
        "Idempotent-Replayed",
        str,
        OpenApiParameter.HEADER,
        description="`true` if an earlier request made this submission.",
        response=[202],
    ),
]


class _Own(Endpoint):
    scope = "write"

    def submission(self, public_id: str) -> models.Submission:
        own = submissions_of(self.partner_id).filter(public_id=public_id)
        return found(own.first(), "submission of yours")


class SubmissionListView(_Own):
    query = Paging

    @operation("listSubmissions", "List your submissions", SubmissionList)
    def get(self, request: Request) -> HttpResponse:
        """Newest first, whichever of your keys sent them."""
        rows = submissions_of(self.partner_id)
        if last := read_cursor("submission", self.parameters, self._number_of):
            rows = rows.filter(pk__lt=last)
        page, more = self.cut_page(rows, "submission", lambda row: row.public_id)
        return self.page_response(SubmissionList(data=[Submission.of(r) for r in page], **more))

    @operation(
        "createSubmission",
        "Submit a log",
        Submission,
        status=202,
        refusals=(409, 413, 422),
        request=_BODIES,
        parameters=_HEADERS,
    )
    def post(self, request: Request) -> HttpResponse:
        """One game, in any format that Wolfcast imports: as the body, or as a form's `file`.

        It is checked at once and produced in the background. Only an editor can publish it.
        """
        key = request.headers.get("Idempotency-Key")
        if key is not None and not re.fullmatch(_KEY_PATTERN, key):
            fault = "It must be 1 to 255 ASCII characters, without spaces."
            raise Refusal.of_parameters({"Idempotency-Key": fault})
        try:
            made, is_new = submit_log(self.partner_id, _files_in(request._request), key or "")
        except KeyReused as error:
            raise Refusal("idempotency_key_reused", str(error)) from error
        except WolfcastError as error:
            raise Refusal("invalid_log", str(error)) from error
        submission = Submission.of(self.submission(made.public_id))
        response = json_response(submission, 202)
        response["Location"] = submission.url
        if not is_new:
            response["Idempotent-Replayed"] = "true"
        return response

    def _number_of(self, public_id: str) -> int:
        own = submissions_of(self.partner_id).filter(public_id=public_id)
        if (number := own.values_list("pk", flat=True).first()) is None:
            raise ValueError(public_id)
        return int(number)


class SubmissionView(_Own):
    @operation("getSubmission", "Follow a submission", Submission)
    def get(self, request: Request, id: str) -> HttpResponse:
        return json_response(Submission.of(self.submission(id)))


class DraftView(_Own):
    @operation("getSubmissionDraft", "Get a submission's draft", Draft)
    def get(self, request: Request, id: str) -> HttpResponse:
        """404 until the submission is `ready`. Editors' changes show only in the match."""
        draft = draft_of(self.submission(id))
        if draft is None:
            raise Refusal("not_found", "This submission has no draft yet: see its `status`.")
        return json_response(Draft.of(*draft))


def _files_in(request: HttpRequest) -> dict[str, bytes]:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        raise Refusal("too_large", f"The request is over the limit of {limit} MB.")
    if request.content_type != "multipart/form-data":
        if body := request.read():
            return {"body": body}
        raise Refusal.of_parameters({"body": "Send the log here, with a Content-Length."})
    uploads = request.FILES.getlist("file")
    files = {upload.name or "file": upload.read() for upload in uploads}
    if not files or len(files) < len(uploads):
        raise Refusal.of_parameters({"file": "Attach the log. No two files may share a name."})
    return files
