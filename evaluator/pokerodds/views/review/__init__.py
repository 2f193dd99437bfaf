"""The views of the results of `review`, and of a played hand."""
