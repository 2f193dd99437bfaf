"""The public calculations. Each module checks its input, runs the engine and builds a result."""
