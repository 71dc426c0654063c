"""The workspace's half in the worker process."""
