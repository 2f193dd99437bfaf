"""One showdown: the strength of a hand, its best five cards, and who wins."""
