from datetime import timedelta

# The site's night blue: lightness and chroma for each of the theme's shades.
_SHADES = {
    "50": (96, 0.02),
    "100": (93, 0.03),
    "200": (87, 0.06),
    "300": (79, 0.1),
    "400": (70, 0.14),
    "500": (62, 0.17),
    "600": (50, 0.19),
    "700": (44, 0.18),
    "800": (38, 0.15),
    "900": (33, 0.12),
    "950": (25, 0.08),
}

UNFOLD = {
    "COLORS": {"primary": {name: f"oklch({a}% {b} 275)" for name, (a, b) in _SHADES.items()}},
    "SITE_TITLE": "Wolfcast",
    "SITE_HEADER": "Wolfcast",
    "SITE_ICON": "/static/img/favicon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/img/favicon.svg"}],
    "STYLES": [
        f"/static/css/{name}.css" for name in ("desk", "desk-screens", "desk-forms", "desk-phone")
    ],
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
AXES_CLIENT_IP_CALLABLE = "arena.presentation.client_address.client_address"
AXES_LOCKOUT_TEMPLATE = "desk/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
