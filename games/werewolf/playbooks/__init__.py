"""Playbooks: their notes, how a model revises them, and how a revision is put on trial."""
