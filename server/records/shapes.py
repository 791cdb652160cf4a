"""The shapes of a game in JSON. The type checker and the OpenAPI description both read them."""

from typing import Any, TypedDict

Json = dict[str, Any]
Faces = list[int]  # the highest first


class Player(TypedDict):
    name: str
    lives: int


class Roll(TypedDict):
    id: int
    player: str
    dice: Faces
    source: str
    confirmed: bool


class Turn(TypedDict):
    player: str
    rolls: list[int]
    ended: str | None
    roll_off: int
    can_go_on: bool
    throws_left: int


class Outcome(TypedDict):
    reason: str
    losers: list[str]
    dice: Faces | None
    lives_lost: int
    out: list[str]
    no_roll_off: bool


class Round(TypedDict):
    turns: list[Turn]
    outcome: Outcome | None


class VoidThrow(TypedDict):
    roll: int
    dice: Faces


class UnscoredThrow(TypedDict):
    id: int
    dice: Faces
    source: str


class Question(TypedDict):
    """Dice that may have been a throw. They are not entered."""

    roll: int
    dice: Faces
    seen: list[int]
    doubt: str
    source: str
    after: int


class UndoOffer(TypedDict):
    """Enough for a button to name what it takes back."""

    event: int
    kind: str
    player: str | None
    dice: Faces | None


class RedealOffer(TypedDict):
    """After a change to an old roll: how the game would stand if later throws were dealt again."""

    event: int
    advised: bool
    roll: int
    turn: str | None
    winner: str | None
    players: list[Player]


class GameRecord(TypedDict):
    """What happened, round by round."""

    id: int
    players: list[Player]
    rules: Json
    winner: str | None
    gone: list[str]
    deleted: list[str]
    rolls: list[Roll]
    rounds: list[Round]


class GameState(GameRecord):
    """The record, and what the table needs to know to play on."""

    round: int
    turn: str | None
    rolls_used: int
    roll_limit: int
    roll_off: bool
    to_beat: Faces | None
    losing: list[str]
    stand_on: int | None
    latecomers: list[str]
    doubts: dict[str, str]
    seen: dict[str, list[int]]
    questions: list[Question]
    unscored: list[UnscoredThrow]
    void: VoidThrow | None
    undo: UndoOffer | None
    redeal: RedealOffer | None


class PastGame(GameState):
    status: str
    mendable: bool


class GameSummary(TypedDict):
    id: int
    table: str
    started: str
    status: str
    mendable: bool
    winner: str | None
    names: list[str]
    faces: list[int]


NameChange = TypedDict("NameChange", {"from": str | None, "to": str | None})
LivesChange = TypedDict("LivesChange", {"name": str, "from": int, "to": int})
MovedThrow = TypedDict(
    "MovedThrow", {"id": int, "dice": Faces, "from": str | None, "to": str | None}
)


class Effect(TypedDict):
    """What a previewed action would change."""

    game: int
    moved: list[MovedThrow]
    lives: list[LivesChange]
    turn: NameChange
    winner: NameChange


class RepairedRoll(TypedDict):
    roll: int
    player: str
    dice: Faces


class Repair(TypedDict):
    stood: list[RepairedRoll]
    continued: list[RepairedRoll]
    choices: int


class Odds(TypedDict):
    lose: dict[str, float]
    if_stand: float | None
    if_throw: float | None
