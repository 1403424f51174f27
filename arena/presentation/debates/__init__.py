"""The report on debates, as the command, the page and the API show it."""
