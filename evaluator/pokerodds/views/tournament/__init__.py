"""The views of the results of `tournament`."""
