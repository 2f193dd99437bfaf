"""The page: the handlers of its queries, two ways to run them, and in static/ its scripts."""

PORT = 8752  # bookmarks hold it, so it stays
