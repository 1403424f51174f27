"""What the site, the desk, the API, the commands and the workers show alike."""
