"""The panels that show a run as it happens. `Stage` puts them together."""
