from django.contrib import admin
from django.urls import include, path

admin.autodiscover()

handler400 = "arena.presentation.oversize.bad_request"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("arena.api.urls")),
    path("", include("arena.web.feeds.urls")),
    path("", include("arena.web.urls")),
]

handler500 = "arena.admin.outage.server_error"
