"""`whiteboard check`: what the user's own hooks and rules do with a call, and why."""
