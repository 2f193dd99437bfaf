"""A bot's decision, which passes `mypy --strict`."""

import pokerodds as po


def should_call(hole: str, board: str, villain: po.Range, pot: float, call: float) -> bool:
    share = po.equity([hole, villain], board).players[0].equity
    return po.pot_odds(share, pot, call).ev > 0


strength: int = po.evaluate("AhKhQh7h2c")
print(po.category_of(strength).label)
print("call:", should_call("AhKh", "Qh7h2c", po.Range("QQ+,77,AQs"), pot=150, call=50))
