"""The edit list of an episode or a short: which words are heard, and what the narrator adds."""
