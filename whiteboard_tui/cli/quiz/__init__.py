"""`whiteboard quiz`."""
