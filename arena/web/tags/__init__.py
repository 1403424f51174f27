"""The site's template tags. `TEMPLATES` in the settings names each library."""
