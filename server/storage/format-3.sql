-- From format 2 to 3.

-- Crops of dice, to teach from. Those of a roll have no faces until a person vouches for some.
CREATE TABLE examples (
    number INTEGER PRIMARY KEY,
    table_name TEXT NOT NULL,
    game INTEGER,  -- with `roll`; neither for the guided lesson
    roll INTEGER,
    faces TEXT,  -- JSON; an empty list for the empty table
    crops BLOB NOT NULL  -- MessagePack
);
CREATE INDEX examples_by_game ON examples (table_name, game, roll, faces);

-- JSON: how many throws the camera reported, asked about, and was corrected on.
ALTER TABLE games ADD readings TEXT NOT NULL DEFAULT '[0, 0, 0]';
CREATE INDEX games_by_night ON games (night);

ALTER TABLE games ADD kind TEXT NOT NULL DEFAULT 'mexico';
