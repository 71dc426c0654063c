"""Setup templates and their toggles, and what a run of one amounts to."""
