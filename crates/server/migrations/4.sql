-- Live rooms. Their times are milliseconds since 1970.
CREATE TABLE rooms (
    id {id},
    -- Minus the id once the room is closed, until its games have been deleted too.
    code BIGINT NOT NULL UNIQUE,
    host_hash TEXT NOT NULL,
    title TEXT NOT NULL,
    locked BIGINT NOT NULL,
    -- The latest round, or 0.
    round BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    active_at BIGINT NOT NULL,
    -- Rises with every change that can be seen.
    revision BIGINT NOT NULL,
    -- The revision of the last change that was not a move.
    arranged BIGINT NOT NULL,
    -- About how many bytes its levels, games and moves take.
    bytes BIGINT NOT NULL
);
CREATE INDEX rooms_by_age ON rooms (created_at);

-- A lower id is an earlier arrival.
CREATE TABLE room_players (
    id {id},
    room BIGINT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    -- The first round that had not ended when the player arrived.
    first_round BIGINT NOT NULL
);
CREATE INDEX players_of_room ON room_players (room, id);

CREATE TABLE room_rounds (
    room BIGINT NOT NULL,
    round BIGINT NOT NULL,
    game TEXT NOT NULL,
    -- Empty in Sokoban, which has levels instead.
    setup TEXT NOT NULL,
    levels BIGINT NOT NULL,
    -- Every try's seed is derived from it.
    secret TEXT NOT NULL,
    starts_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    -- Whether the host has ended it, which then holds by every instance's clock.
    stopped BIGINT NOT NULL,
    PRIMARY KEY (room, round)
);

CREATE TABLE room_levels (
    room BIGINT NOT NULL,
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    setup TEXT NOT NULL,
    PRIMARY KEY (room, round, number)
);

-- One player's try or level.
CREATE TABLE room_games (
    id {id},
    room BIGINT NOT NULL,
    round BIGINT NOT NULL,
    player BIGINT NOT NULL,
    number BIGINT NOT NULL,
    -- The room's revision at the last move.
    revision BIGINT NOT NULL,
    -- How many rows it has in room_moves.
    version BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    length BIGINT NOT NULL,
    -- All the actions of those rows, also any that were undone.
    played BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    score BIGINT NOT NULL,
    -- How long a snake's ticks last together.
    ticks_ms BIGINT NOT NULL,
    -- A level's best solution: its version or 0, its pushes, and when in the round it arrived.
    solved_version BIGINT NOT NULL,
    solved_pushes BIGINT NOT NULL,
    solved_ms BIGINT NOT NULL
);
CREATE UNIQUE INDEX games_of_room ON room_games (room, round, player, number);

-- Rows are only added. Each puts its actions in place of all that followed the first `kept`.
CREATE TABLE room_moves (
    game BIGINT NOT NULL,
    version BIGINT NOT NULL,
    kept BIGINT NOT NULL,
    actions TEXT NOT NULL,
    PRIMARY KEY (game, version)
) {clustered};
