"""The parts that know no poker: errors, limits, results' base classes, and running long jobs."""
