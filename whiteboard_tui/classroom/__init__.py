"""Teaching a room: plans, slides, the poll server and its page, and what the votes showed."""
