"""Builds the tables in data/. Run it with `make tables` and `make preflop`."""
