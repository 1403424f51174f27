"""Who sees a game, and when: the site, the commands and the pipeline."""
