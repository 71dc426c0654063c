"""Questions, scoring, scheduling and formats."""
