"""The rules of the fact check: they can refute free prose, and never support it.

What they refute stays refuted, so they read only plain statements, and pass over whatever is
denied, supposed or reported. What they miss is left to the checker model.
"""

from summaries.factcheck.contradictions import contradiction

__all__ = ["contradiction"]
