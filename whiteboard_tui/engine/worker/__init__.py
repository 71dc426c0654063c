"""The process that drives the Agent SDK. Only a scenario's worker half imports it."""
