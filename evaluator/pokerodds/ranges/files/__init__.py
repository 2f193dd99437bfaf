"""Saved ranges. Each format is turned into range text, so that one grammar reads them all."""
