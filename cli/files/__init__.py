"""Reads and writes the files of `batch`."""
