"""Werewolf: its rules, players, scores and moments. Pure: no Django, network or clock."""
