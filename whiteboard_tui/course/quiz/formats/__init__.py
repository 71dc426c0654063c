"""Other tools' question files: a module for each reader and writer."""
