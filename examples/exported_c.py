"""Export the hold'em table as C, compile it, and call it through ctypes, as any language can."""

import ctypes
import os
import subprocess
import tempfile

import pokerodds as po

with tempfile.TemporaryDirectory() as folder:
    _, source = po.export_tables(folder)
    path = os.path.join(folder, "libpokerodds.so")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", path], check=True)
    library = ctypes.CDLL(path)

# From here on nothing needs pokerodds. A card is 4 * rank + suit, from 2c = 0 to As = 51.
royal_flush, two_pair = bytes([51, 47, 43, 39, 35, 0, 5]), bytes([51, 50, 47, 46, 8, 0, 5])
print(library.po_holdem_evaluate(royal_flush, 7))

strengths = (ctypes.c_uint16 * 2)()
library.po_holdem_evaluate_many.restype = ctypes.c_size_t
done = library.po_holdem_evaluate_many(royal_flush + two_pair, 7, ctypes.c_size_t(2), strengths)
print(done, list(strengths))
