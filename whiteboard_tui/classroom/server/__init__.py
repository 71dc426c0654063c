"""The poll server and the page that phones load from it."""
