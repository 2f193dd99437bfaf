"""Results as terminal output, pictures and JSON."""
