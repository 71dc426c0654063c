-- A store as version 1 wrote it. Every later release must open it whole, so never edit this file.
PRAGMA application_id = 1463964228;
PRAGMA user_version = 1;
CREATE TABLE answers (
    uid TEXT NOT NULL UNIQUE,
    at REAL NOT NULL,
    day TEXT NOT NULL,
    question TEXT NOT NULL,
    kind TEXT NOT NULL,
    mode TEXT NOT NULL,
    correct INTEGER NOT NULL,
    task TEXT NOT NULL,
    traps TEXT NOT NULL,
    chosen TEXT NOT NULL
);
CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO answers VALUES
    ('a1', 1790000000.5, '2026-09-21', 'since-removed', 'behaviour', 'quick', 0, '1.5', '["crash-blocks"]', '["It blocks."]'),
    ('a2', 1790000060.0, '2026-09-21', 'since-removed', 'behaviour', 'review', 1, '1.5', '["crash-blocks"]', '["It runs."]'),
    ('a3', 1790090000.0, '2026-09-22', 'also-gone', 'design', 'mock', 1, '1.5', '["crash-blocks", "swallow-is-safe"]', '["Caf\u00e9", "Two"]');
INSERT INTO kept VALUES ('theme', '"light"'), ('story.place', '{"scene": "the-gap", "step": 2}');
