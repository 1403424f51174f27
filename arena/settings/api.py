from arena.settings.environment import flag, number

WOLFCAST_API_ANONYMOUS_RATE = number("WOLFCAST_API_ANONYMOUS_RATE", 30, least=0)
WOLFCAST_WEBHOOKS_ALLOW_INTERNAL = flag("WOLFCAST_WEBHOOKS_ALLOW_INTERNAL")

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "arena.api.schema.EndpointSchema",
    "UNAUTHENTICATED_USER": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Wolfcast API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": [],
}

# The API knows no cookies, so any site may call it, and play the files that it links to.
CORS_URLS_REGEX = r"^/(api/v1/.*|matches/\w+/\w+\.(mp3|mp4|jpg|vtt))$"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD", "POST", "OPTIONS"]
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "if-none-match", "range"]
CORS_EXPOSE_HEADERS = [
    *("ETag", "Link", "Location", "Idempotent-Replayed", "Retry-After"),
    *("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset"),
]
