"""The views of the results of `analysis`, and of one showdown."""
