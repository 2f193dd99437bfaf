"""The same questions in bulk, on NumPy arrays."""
