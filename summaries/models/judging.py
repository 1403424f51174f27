"""The debate judge's scores, and the audits of checkers."""
