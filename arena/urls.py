from django.contrib import admin
from django.urls import include, path

from arena.admin.live import view_on_site

admin.autodiscover()

handler400 = "arena.presentation.oversize.bad_request"

urlpatterns = [
    path(
        "admin/r/<path:content_type_id>/<path:object_id>/",
        admin.site.admin_view(view_on_site),
        name="view-on-site",
    ),
    path("admin/", admin.site.urls),
    path("api/", include("arena.api.urls")),
    path("", include("arena.web.feeds.urls")),
    path("", include("arena.web.urls")),
]

handler500 = "arena.admin.outage.server_error"
