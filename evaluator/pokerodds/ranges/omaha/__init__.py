"""Ranges of four to six cards: ProPokerTools' patterns, long lists of hands, and their weights."""
