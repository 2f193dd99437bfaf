"""The `pokerodds` command: typer commands and their rendering."""
