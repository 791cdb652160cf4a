"""Why the rules refuse something."""

REASONS = {
    "bad_face": "a die shows 1 to 6, not {face}",
    "bad_score": "{score} is not a score: write two faces, such as 53",
    "unknown_rule": "there is no rule called {rule}",
    "bad_rule": "the rule {rule} must be {allowed}",
    "player_count": "a game needs 2 to 10 players, not {count}",
    "empty_name": "a player's name cannot be empty",
    "bad_name": "a name must be printable text of at most 24 characters",
    "repeated_name": "two players are called {name}",
    "not_playing": "{name} is not playing",
    "bad_seats": "the new seating must name every player once",
    "game_over": "the game is over: {name} has won",
    "unknown_roll": "this game has no roll {roll}",
    "not_thrown": "{name} has not thrown yet, so cannot stand",
    "free_31": "a 31 is thrown again at this table",
    "at_limit": "{name} has no throw left after that roll",
    "nothing_to_undo": "there is nothing to undo",
    "unknown_event": "this game has no event {event} to undo",
}


class IllegalAction(ValueError):
    """The message says why in English; `code` and `details` let a program say it otherwise."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(REASONS[code].format(**details))
        self.code, self.details = code, details
