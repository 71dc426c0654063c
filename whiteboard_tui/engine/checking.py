DRY_RUN = "Whiteboard stops every call that it checks."
