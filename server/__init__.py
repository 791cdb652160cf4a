"""Where throws meet the game: tables, storage, the web pages and the command line."""
