"""Builds the tables in data/. Run it with `make tables`, `make preflop` and `make omaha-order`."""
