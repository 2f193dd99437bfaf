"""What knows no poker: errors, limits, files, and the running of long jobs."""
