"""What outlasts a game: past games, the ranking, players and exports."""
