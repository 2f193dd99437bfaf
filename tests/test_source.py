"""What the source must avoid to work on every Python that it supports."""

import re

from support import ROOT

POSSESSIVE_GROUP = re.compile(r"\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_regular_expression_repeats_a_group_possessively():
    """Before Python 3.11.5, `(?:ab?c)*+` matches "a". The atomic `(?>(?:ab?c)*)` does not."""
    sources = [*ROOT.glob("evaluator/**/*.py"), *ROOT.glob("cli/**/*.py")]
    assert sources
    found = [
        f"{source.name}: {line.strip()}"
        for source in sources
        for line in source.read_text("utf-8").splitlines()
        if POSSESSIVE_GROUP.search(line)
    ]
    assert found == []
