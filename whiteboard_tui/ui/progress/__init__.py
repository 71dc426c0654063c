"""The progress screen and its dialogs."""
