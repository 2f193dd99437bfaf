"""What beats what: the rankings, the games, and the names of hands."""
