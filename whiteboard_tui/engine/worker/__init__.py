"""The process that drives the Agent SDK. Nothing outside it imports it."""
