"""A debate in plain words, for the writer, the checker, the reader and the judges."""
