"""Describes each result once, as tables, facts and grids. The terminal, HTML, `to_rows` and the
plots all draw on those descriptions.
"""
