"""Strengths, equities and payouts for many hands at once, on NumPy arrays."""
