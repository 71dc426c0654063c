"""Each module turns one layout of diagram into figures, from the most generous to the most compact."""
