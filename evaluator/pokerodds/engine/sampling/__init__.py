"""How a spot is prepared for the sampler: who is dealt in which way, and for how long."""
