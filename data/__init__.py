"""The generated tables. `make tables` and `make preflop` rebuild them."""
