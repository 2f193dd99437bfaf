"""Read a table file and rank a hand with msgpack alone, as docs/table-format.md describes."""

import hashlib
import struct
import sys
from pathlib import Path

import msgpack

SLOTS = {5: 8192, 6: 32768, 7: 65536}


def load(path):
    envelope = msgpack.unpackb(Path(path).read_bytes())
    if (envelope["format"], envelope["version"]) != ("pokerodds", 1):
        raise ValueError("not a table of format 1")
    if hashlib.sha256(envelope["payload"]).hexdigest() != envelope["sha256"]:
        raise ValueError("the table is damaged")
    return msgpack.unpackb(envelope["payload"])


def strength(table, cards):
    def word(field, index):
        return struct.unpack_from("<H", table[field], 2 * index)[0]

    for suit in range(4):
        if flush := word("flush", sum(1 << card // 4 for card in cards if card % 4 == suit)):
            return flush
    size = len(cards)
    row = sum(word("rows", card // 4) for card in cards) % 65536 // 8
    column = sum(word("columns", card // 4) for card in cards)
    slot = (column + word("offsets", 8192 * (size - 5) + row)) % SLOTS[size]
    return word("plain", sum(SLOTS[smaller] for smaller in range(5, size)) + slot)


if __name__ == "__main__":
    default = Path(__file__).parent.parent / "data" / "holdem.msgpack"
    table = load(sys.argv[1] if sys.argv[1:] else default)
    print("strength:", strength(table, [50, 46, 45, 31, 22, 8, 1]))
