"""Answers the page's questions. What that needs of the computer is given in a `Host`."""
