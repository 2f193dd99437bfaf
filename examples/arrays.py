"""Rank a million hands, and get exact odds for a thousand rivers."""

import numpy as np

import pokerodds as po

deals = po.deal_many(1_000_000, 7, seed=1)
categories = po.category_many(po.evaluate_many(deals))
print(f"flushes: {np.mean(categories == po.Category.FLUSH):.1%}")

holes, boards = deals[:1000, :2], deals[:1000, 2:]
win, tie, equity = po.odds_many(holes, boards, opponents=3).T
print(f"mean equity against three: {equity.mean():.0%}")

best = po.parse_many(["AhKhQhJhTh", "2c2d2h2s3c"])
print(po.format_many(best), po.evaluate_many(best))
