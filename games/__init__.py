"""What happened: rules, logs, players and scores."""
