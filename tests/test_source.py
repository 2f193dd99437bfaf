"""What the source must avoid to work on every Python that it supports."""

import re

from support import ROOT

POSSESSIVE_GROUP_END = re.compile(r"\)(?:[*+?]|\{+[\d,]+\}+)\+")


def possessive_groups(line):
    """Each group in a line that is repeated possessively, from its opening bracket on."""
    for end in POSSESSIVE_GROUP_END.finditer(line):
        groups = (line[start : end.end()] for start in range(end.start(), -1, -1))
        yield next((group for group in groups if group.count("(") == group.count(")")), line)


def test_a_group_that_is_repeated_possessively_is_atomic():
    """Before Python 3.11.5, `(?:ab?c)*+` matches "a". `(?>ab?c)*+` is right on every version."""
    sources = [*ROOT.glob("evaluator/**/*.py"), *ROOT.glob("cli/**/*.py")]
    lines = [line for source in sources for line in source.read_text("utf-8").splitlines()]
    groups = [group for line in lines for group in possessive_groups(line)]
    assert groups
    assert [group for group in groups if not group.startswith("(?>")] == []
