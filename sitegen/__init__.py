"""Builds the page as a folder of static files, which runs wholly in the browser."""
