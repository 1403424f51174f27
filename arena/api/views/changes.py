from django.http import HttpResponse
from rest_framework.request import Request

from arena.api.endpoint import Endpoint
from arena.api.parameters import Paging, read_cursor, whole_number, write_cursor
from arena.api.schema import operation
from arena.partners.changes import changes_after, last_position
from arena.presentation.changes import Change, ChangeList


class ChangeListView(Endpoint):
    query = Paging

    @operation("listChanges", "Follow what is published, updated and withdrawn", ChangeList)
    def get(self, request: Request) -> HttpResponse:
        """Oldest first. Whoever keeps `next_cursor` and comes back with it misses nothing."""
        position = read_cursor("change", self.parameters, _position) or 0
        changes, more = self.cut_page(changes_after(position), "change", lambda c: c.position)
        more["next_cursor"] = write_cursor("change", changes[-1].position if changes else position)
        return self.page_response(ChangeList(data=[Change.of(c) for c in changes], **more))


def _position(place: str) -> int:
    # After a backup is restored, a cursor from beyond it would skip changes in silence.
    if (position := whole_number(place)) > last_position():
        raise ValueError(place)
    return position
