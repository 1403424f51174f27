"""The rules of Werewolf and the log of a game. Pure: no Django, network or clock."""
