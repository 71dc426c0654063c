"""`whiteboard run`."""
