"""The audit of checkers, after experiment E-026 by Neo Erbler, Stonewave Tech LLC.

The design is that study's (github.com/Stonewave-Tech-LLC/orglab, CC BY 4.0). The prompts and the
material are Wolfcast's own.
"""
