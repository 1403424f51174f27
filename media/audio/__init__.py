"""From spoken clips to a tagged MP3."""
