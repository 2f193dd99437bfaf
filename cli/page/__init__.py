"""The page: a server, the handlers of its queries, and in static/ what the browser runs."""

PORT = 8752  # bookmarks hold it, so it stays
