"""The panels that show a run as it happens. `RunDisplay` puts them together."""
