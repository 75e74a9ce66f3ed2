-- What schema version 3 adds to version 2.

-- One row.
CREATE TABLE season (
  ranks_baselines INTEGER NOT NULL, -- 1 if house bots without an author take ranks and points
  time_zone TEXT, -- NULL until there is a schedule
  uses_beacon INTEGER NOT NULL, -- 1 if a night that closes on schedule waits for one
  finished_at TEXT
) STRICT;
INSERT INTO season VALUES (1, NULL, 0, NULL);

-- When entries close. A new schedule replaces the rows that have no night.
CREATE TABLE deadlines (
  closes_at TEXT PRIMARY KEY, -- in UTC
  top INTEGER, -- set if it is for a final
  night INTEGER UNIQUE REFERENCES nights -- the night that it closed, once it has
) STRICT, WITHOUT ROWID;

-- Nights among the best bots, which add no points. One that is held has no results until it is revealed.
CREATE TABLE finals (
  night INTEGER PRIMARY KEY REFERENCES nights,
  top INTEGER NOT NULL,
  held INTEGER NOT NULL,
  games_over INTEGER NOT NULL
) STRICT;

-- When a bot that had been withdrawn was last entered again.
CREATE TABLE reentries (
  bot INTEGER PRIMARY KEY REFERENCES bots,
  entered_at TEXT NOT NULL
) STRICT;
