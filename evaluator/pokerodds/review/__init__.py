"""Reviews a player's hand histories: totals, all-in EV and replays."""
