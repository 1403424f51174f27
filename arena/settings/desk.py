"""The editors' desk."""

UNFOLD = {"SITE_TITLE": "Wolfcast", "SITE_HEADER": "Wolfcast"}
