"""The views of the results of `analysis.studies`, and of a range."""
