"""Reads the tables that `tablegen` built, and hands them on to other languages."""
