"""The ways to work out a spot. Each exact one has `applies`, `cost` and `run`, and the planner
takes the cheapest; sampling serves when none is quick.
"""
