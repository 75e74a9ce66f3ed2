-- Schema version 1 of challenges.db.

CREATE TABLE challenges (
  id INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, since it is in addresses
  asked_at TEXT NOT NULL,
  challenger TEXT NOT NULL, -- the two authors, in the form in which names are compared
  opponent TEXT,
  sides TEXT NOT NULL, -- JSON
  state TEXT NOT NULL, -- queued, playing, done or failed
  result TEXT, -- JSON, once it is done
  error TEXT, -- if it failed
  bytes INTEGER -- the size of its run folder, while it has one
) STRICT;

CREATE INDEX by_challenger ON challenges (challenger, asked_at);
CREATE INDEX by_opponent ON challenges (opponent);
CREATE INDEX by_state ON challenges (state);
