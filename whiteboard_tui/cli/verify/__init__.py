"""`whiteboard verify`."""
