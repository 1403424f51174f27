"""The editors' desk, and logging in to it."""

from datetime import timedelta

UNFOLD = {
    "SITE_TITLE": "Wolfcast",
    "SITE_HEADER": "Wolfcast",
    "SITE_SYMBOL": "nightlight",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/img/favicon.svg"}],
    "STYLES": ["/static/css/desk.css"],
    "DASHBOARD_CALLBACK": "arena.admin.dashboard.work_waiting",
    "SIDEBAR": {"navigation": "arena.admin.navigation.sidebar"},
}

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"

# By address and not by name, so that a stranger cannot lock an editor out.
AXES_LOCKOUT_PARAMETERS = ["ip_address"]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "arena.web.addresses.client_address"
AXES_LOCKOUT_TEMPLATE = "desk/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
