"""The ways to work out a spot.

Each exact method has `applies`, `cost` and `run`. The planner takes the cheapest, and samples when
none is quick.
"""
