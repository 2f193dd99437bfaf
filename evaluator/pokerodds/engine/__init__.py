"""Works out a checked spot, exactly or by sampling, as sums over its showdowns.

It parses no text.
"""
