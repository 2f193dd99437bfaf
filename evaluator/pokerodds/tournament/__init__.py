"""What chips are worth in prize money, and the equilibrium of shove or fold."""
