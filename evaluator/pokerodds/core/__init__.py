"""The typed adapter over the C core.

Nothing else imports `_core`, or knows how its arguments and results are laid out.
"""
