"""The leaderboard's columns, notices and downloads."""
