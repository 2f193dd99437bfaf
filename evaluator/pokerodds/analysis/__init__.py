"""The questions that users ask. Each module reads one, and turns the sums into its result."""
