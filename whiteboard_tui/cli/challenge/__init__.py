"""`whiteboard challenge`."""
