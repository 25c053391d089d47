-- The id of the player's game that has claimed the ticket, or nothing.
ALTER TABLE tickets ADD COLUMN game TEXT NOT NULL DEFAULT '';
