"""Cards, sets and lists of them, the 1,326 combos, and the symmetry of the suits."""
