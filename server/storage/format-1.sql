-- Format 1, which later files change. The truth is `games` and `events`; seats and standings follow from them.

CREATE TABLE tables (
    name TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    settings TEXT NOT NULL,  -- JSON
    version INTEGER NOT NULL,  -- also numbers the events, so an id names one of a table's games
    game INTEGER,  -- the one on its pages
    night INTEGER NOT NULL,  -- when it last played; rises after each long rest, whatever the date
    played_at REAL NOT NULL,
    renewed_at REAL NOT NULL
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    table_name TEXT NOT NULL,
    players TEXT NOT NULL,  -- JSON: the seats at the start
    rules TEXT NOT NULL,  -- JSON
    started_at REAL NOT NULL,
    night INTEGER NOT NULL,
    winner TEXT,
    faces TEXT NOT NULL DEFAULT '[0, 0, 0, 0, 0, 0]',  -- JSON: how often each came up
    anonymous TEXT NOT NULL DEFAULT '[]'  -- JSON: the stand-in names of deleted players
);
CREATE INDEX games_by_table ON games (table_name, id);

CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games,
    id INTEGER NOT NULL,
    event TEXT NOT NULL,  -- JSON
    PRIMARY KEY (game, id)
) WITHOUT ROWID;

CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    identity TEXT NOT NULL,
    name TEXT NOT NULL,
    games INTEGER NOT NULL,  -- 1 once the game has a winner, else 0, as are the rest
    wins INTEGER NOT NULL,
    mexicos INTEGER NOT NULL,
    par INTEGER NOT NULL,  -- the wins that luck alone would bring, in millionths
    PRIMARY KEY (game, identity)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (identity);

-- Running sums of `seats`, so that the ranking does not slow as games pile up.
CREATE TABLE standings (
    night INTEGER NOT NULL,  -- 0 is all time
    identity TEXT NOT NULL,
    name TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    mexicos INTEGER NOT NULL,
    par INTEGER NOT NULL,
    PRIMARY KEY (night, identity)
) WITHOUT ROWID;

CREATE TABLE requests (
    number INTEGER PRIMARY KEY,
    table_name TEXT NOT NULL,
    request TEXT NOT NULL,
    UNIQUE (table_name, request)
);

CREATE TABLE pictures (
    number INTEGER PRIMARY KEY,
    table_name TEXT NOT NULL,
    roll INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (table_name, roll)
);
