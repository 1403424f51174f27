"""The report on debates, and the debates behind its figures."""

from dataclasses import fields

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from arena.api.endpoint import Endpoint, found, json_response
from arena.api.parameters import DebateFigureFilters, DebateReportFilters, read_cursor, write_cursor
from arena.api.schema import operation
from arena.presentation.debates.documents import CountedDebate, DebateFigure, DebateReport
from arena.presentation.debates.loading import debate_report, listing_of, with_games
from arena.presentation.resources import Page
from arena.publishing.records import public_debates
from games.queries.debates import DebateFilters


class CountedDebateList(Page[CountedDebate]):
    """The published debates behind a figure. With the hidden ones, they make it."""

    figure: DebateFigure | None
    hidden_debates: int = Field(description="They count, and are not published.")
    hidden_amount: float
    hidden_of: float


class DebateReportView(Endpoint):
    query = DebateReportFilters

    @operation("getDebateReport", "Get the report on debates", DebateReport)
    def get(self, request: Request) -> HttpResponse:
        """Who argues best, whether debate helps, and how far each judge can be trusted.

        Unpublished debates count too.
        """
        filters = _filters(self.parameters)
        return json_response(DebateReport.of(debate_report(filters), filters))


class CountedDebateListView(Endpoint):
    query = DebateFigureFilters

    @operation(
        "listCountedDebates", "List the debates behind a figure", CountedDebateList, refusals=[404]
    )
    def get(self, request: Request) -> HttpResponse:
        """In the order of their ids. It takes the filters of the report to be recounted."""
        given = self.parameters
        place = found(debate_report(_filters(given)).places.get(given["figure"]), "figure")
        listing, after = listing_of(place, public_debates()), read_cursor("debate", given, str)
        left = sorted(share for share in listing.shown if share.debate > (after or ""))
        page, has_more = left[: given["limit"]], len(left) > given["limit"]
        return self.page_response(
            CountedDebateList(
                data=[CountedDebate.adding(*pair) for pair in with_games(page)],
                has_more=has_more,
                next_cursor=write_cursor("debate", page[-1].debate) if has_more else None,
                figure=DebateFigure.at(place),
                hidden_debates=len(listing.hidden),
                hidden_amount=sum(share.amount for share in listing.hidden),
                hidden_of=sum(share.of for share in listing.hidden),
            )
        )


def _filters(given: dict[str, str]) -> DebateFilters:
    names = (field.name for field in fields(DebateFilters))
    return DebateFilters(**{name: given[name] for name in names if given.get(name)})
