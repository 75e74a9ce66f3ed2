-- Schema version 1. No row is ever deleted, and ids count from 0 without gaps.

CREATE TABLE league (
  bots_per_author INTEGER NOT NULL,
  published INTEGER NOT NULL -- 1 in a copy that `publish` made
) STRICT;

CREATE TABLE bots (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  author TEXT, -- NULL for a baseline
  status TEXT NOT NULL, -- entered, withdrawn or disqualified
  reason TEXT
) STRICT;

CREATE TABLE versions (
  id INTEGER PRIMARY KEY,
  bot INTEGER NOT NULL REFERENCES bots,
  sha256 TEXT, -- of a module, or else
  house_bot TEXT, -- a compiled-in bot
  house_version TEXT,
  submitted_at TEXT NOT NULL
) STRICT;

CREATE TABLE nights (
  number INTEGER PRIMARY KEY, -- from 1
  state TEXT NOT NULL, -- open, closed, playing or played
  commitment TEXT NOT NULL,
  event TEXT, -- the event file's text, once closed
  entries_hash TEXT,
  beacon TEXT,
  secret TEXT, -- only once it is revealed
  void_reason TEXT
) STRICT;

-- A night's frozen field.
CREATE TABLE entries (
  night INTEGER NOT NULL REFERENCES nights,
  version INTEGER NOT NULL REFERENCES versions,
  -- The row of the night's standings, once it is played.
  rank INTEGER,
  games INTEGER,
  hands INTEGER,
  faults INTEGER,
  score REAL,
  low REAL,
  high REAL,
  PRIMARY KEY (night, version)
) STRICT, WITHOUT ROWID;

-- What ratings are made of: a share of a tournament's prizes, unless it is 0, or a cash game's bb/100.
CREATE TABLE scores (
  night INTEGER NOT NULL,
  game INTEGER NOT NULL,
  version INTEGER NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (night, game, version),
  FOREIGN KEY (night, version) REFERENCES entries
) STRICT, WITHOUT ROWID;
