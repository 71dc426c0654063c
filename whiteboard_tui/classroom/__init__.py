"""The poll server and its page."""
