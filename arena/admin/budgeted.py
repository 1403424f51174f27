from decimal import Decimal
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.admin.screens import Screens, reporting
from arena.admin.starting import BudgetForm


class BudgetedScreens(Screens):
    """For work that has a budget. Its screen has the form that raises it and goes on."""

    def change_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        row = self.found(request, object_id)
        posted = request.POST if request.method == "POST" else None
        limit = row.budget and f"{row.budget.limit.normalize():f}"
        form = BudgetForm(posted, initial={"budget": limit})
        if form.is_bound and not self.has_change_permission(request):
            raise PermissionDenied
        if form.is_valid():
            with reporting(request, form):
                self.go_on(request, row, form.cleaned_data["budget"])
                return redirect(request.path)
        return self.screen(request, row, form)

    def screen(self, request: HttpRequest, row: Any, form: BudgetForm) -> HttpResponse:
        raise NotImplementedError

    def go_on(self, request: HttpRequest, row: Any, limit: Decimal | None) -> None:
        """No limit leaves the budget as it is."""
        raise NotImplementedError
