-- Devices and sync. Their times are milliseconds since 1970, and earlier sessions get that of the migration.
-- A label, or nothing.
ALTER TABLE sessions ADD COLUMN device TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD COLUMN created BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN last_seen BIGINT NOT NULL DEFAULT 0;
UPDATE sessions SET created = {now}, last_seen = {now};

CREATE TABLE pairings (
    code_hash TEXT NOT NULL PRIMARY KEY,
    player BIGINT NOT NULL,
    -- The device that shows the code.
    session BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX pairings_of_player ON pairings (player, expires_at);

-- A player without a row has not been asked.
CREATE TABLE sync_accounts (
    player BIGINT NOT NULL PRIMARY KEY,
    enabled BIGINT NOT NULL,
    choices BIGINT NOT NULL,
    -- Rises by one with each item that is stored.
    revision BIGINT NOT NULL,
    -- What the items count against the quotas.
    bytes BIGINT NOT NULL
);

CREATE TABLE sync_items (
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    revision BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (player, name)
);
-- The condition holds for every row, and keeps the index from statements that do not repeat it. While the table is small,
-- PostgreSQL would choose it to find a name, and go on reading all of a player's items for each.
CREATE UNIQUE INDEX items_in_order ON sync_items (player, revision) WHERE revision > 0;

-- A random mark for each of the latest changes, by the revision that it led to.
CREATE TABLE sync_marks (
    player BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    mark BIGINT NOT NULL,
    PRIMARY KEY (player, revision)
) {clustered};
