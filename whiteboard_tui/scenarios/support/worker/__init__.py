"""The half of the support scenario that runs in the worker. Only this half may import the SDK."""
