"""Background work: the stages, and the job rows that run them."""
