"""Partners' keys, submissions and webhooks."""
