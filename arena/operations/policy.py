from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase

from arena.presentation.areas import is_for_desk

# The desk's theme runs on Alpine.js, which evaluates its attributes, and writes <style> elements.
_DESK = {"script-src": ["'unsafe-eval'"], "style-src": ["'unsafe-inline'"]}


class ContentPolicyMiddleware(CSPMiddleware):
    """The content security policy of the settings, widened for the desk alone."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only and is_for_desk(request):
            parts.update = _DESK
        return parts

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Only documents run anything; audio is asked for many times a second.
        if response.get("Content-Type", "").startswith(("text/html", "image/svg")):
            return super().process_response(request, response)
        return response
