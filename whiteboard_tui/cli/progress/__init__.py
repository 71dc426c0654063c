"""`whiteboard progress`."""
