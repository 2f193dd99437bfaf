"""Describes each result once, in a `View`.

The terminal, HTML, JSON and the plots draw on those descriptions, and know no result by its type.
"""
