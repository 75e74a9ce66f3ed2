-- What schema version 2 adds to version 1.

-- The rules under which a module last passed its check.
CREATE TABLE checks (
  version INTEGER PRIMARY KEY REFERENCES versions,
  rules_hash TEXT NOT NULL
) STRICT;

-- Disqualified bots whose authors have since been invited by name.
CREATE TABLE readmissions (
  bot INTEGER PRIMARY KEY REFERENCES bots
) STRICT;

-- Nights that `max_minutes` ended.
CREATE TABLE early_stops (
  night INTEGER PRIMARY KEY REFERENCES nights,
  games_played INTEGER NOT NULL,
  games_planned INTEGER NOT NULL
) STRICT;

-- Entries that were left out of a night after it had closed.
CREATE TABLE exclusions (
  night INTEGER NOT NULL,
  version INTEGER NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (night, version),
  FOREIGN KEY (night, version) REFERENCES entries
) STRICT, WITHOUT ROWID;

-- The time that each bot took on the organiser's machine.
CREATE TABLE costs (
  night INTEGER NOT NULL,
  version INTEGER NOT NULL,
  seconds REAL NOT NULL,
  PRIMARY KEY (night, version),
  FOREIGN KEY (night, version) REFERENCES entries
) STRICT, WITHOUT ROWID;
