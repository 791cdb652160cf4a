-- From format 1 to 2. `identity` is mexico.names.identity.

ALTER TABLE games ADD edition INTEGER NOT NULL DEFAULT 1;  -- of the rules
ALTER TABLE games ADD latecomers TEXT NOT NULL DEFAULT '[]';  -- JSON
-- The event after which someone chose that later throws keep their players.
ALTER TABLE games ADD kept INTEGER;
ALTER TABLE games DROP anonymous;  -- a stand-in is known by its name

UPDATE games SET latecomers = (
    SELECT json_group_array(DISTINCT json_extract(event, '$.player')) FROM events
    WHERE game = games.id AND json_extract(event, '$.kind') = 'joined'
        AND json_extract(event, '$.player') NOT IN (SELECT value FROM json_each(games.players))
        AND id NOT IN (
            SELECT json_extract(event, '$.event') FROM events
            WHERE game = games.id AND json_extract(event, '$.kind') = 'undone'
        )
) WHERE id IN (SELECT game FROM events WHERE event LIKE '%"joined"%')
    AND json_valid(players)  -- a damaged game must not stop the others
    AND NOT EXISTS (SELECT 1 FROM events WHERE game = games.id AND NOT json_valid(event));

-- Games up to this one were played at a removed table of the same name.
ALTER TABLE tables ADD after_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD renewals INTEGER NOT NULL DEFAULT 0;  -- of its key, by the host

CREATE VIEW games_at_tables AS
SELECT games.* FROM games JOIN tables ON tables.name = table_name AND id > after_game;

-- One row: the latest night of play, at any table. A game's night is the one that it was won in.
CREATE TABLE tonight (night INTEGER NOT NULL, played_at REAL NOT NULL);
INSERT INTO tonight SELECT coalesce(max(night), 0), coalesce(max(played_at), 0) FROM (
    SELECT night, played_at FROM tables UNION ALL SELECT night, 0 FROM games
);
ALTER TABLE tables DROP night;

-- A change of name that has begun. It is made a few games at a time, and resumed after a crash.
CREATE TABLE renamings (old TEXT NOT NULL, new TEXT);  -- without `new`, the player is deleted

-- More spellings are now one player, such as O'Neil with either apostrophe.
CREATE TABLE refolded AS SELECT * FROM seats WHERE identity != identity(name);
DELETE FROM seats WHERE (game, identity) IN (SELECT game, identity FROM refolded);
INSERT INTO seats SELECT game, identity(name), name, games, wins, mexicos, par FROM refolded WHERE true
ON CONFLICT (game, identity) DO UPDATE SET
    games = max(games, excluded.games), wins = max(wins, excluded.wins),
    mexicos = mexicos + excluded.mexicos, par = max(par, excluded.par);
DELETE FROM standings
WHERE identity IN (SELECT identity FROM refolded UNION SELECT identity(name) FROM refolded);
INSERT INTO standings
SELECT night * nightly, identity, min(name), sum(seats.games), sum(wins), sum(mexicos), sum(par)
FROM seats JOIN games ON games.id = game, (SELECT 0 AS nightly UNION SELECT 1)
WHERE seats.games AND identity IN (SELECT identity(name) FROM refolded)
GROUP BY night * nightly, identity;
DROP TABLE refolded;
