-- What `gezi admin` must know of the servers. So far that is `time_zone`.
CREATE TABLE settings (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
);

-- PostgreSQL would compress a long game while every other writer waits.
{postgres_only} ALTER TABLE scores ALTER COLUMN actions SET STORAGE EXTERNAL;
