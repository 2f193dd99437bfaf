"""python -m pokerodds"""

from importlib import import_module

if __name__ == "__main__":
    import_module("pokerodds.cli.main").main()
