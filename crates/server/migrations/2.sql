-- What `gezi admin` must know of the servers. So far that is `time_zone`.
CREATE TABLE settings (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
);
