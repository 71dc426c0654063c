"""`whiteboard check`."""
