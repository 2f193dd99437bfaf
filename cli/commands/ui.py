"""pokerodds ui"""

import webbrowser
from threading import Thread
from typing import Annotated

from typer import Option

from ..page import PORT


def ui(
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = PORT,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Only print the page's address.")
    ] = False,
) -> None:
    """Open a page to point and click at, in your browser.

    It has a calculator, reviews of hand histories, and tournaments. It runs on this computer,
    sends nothing anywhere, and lets in only a browser that has opened the address that it prints.
    Ctrl-C stops it.

    \b
    Examples:
      pokerodds ui
      pokerodds ui --port 0 --no-browser
    """
    try:
        from ..page.access import write_launcher
        from ..page.server import serve
    except ModuleNotFoundError as error:
        raise ImportError(
            f"the page needs {error.name}, which is in the extra 'ui'. In the project's folder, "
            'run: pip install ".[ui]"'
        ) from None

    def announce(address: str) -> None:
        print(f"pokerodds is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if not no_browser:  # some browsers do not return until they are closed
            launcher = write_launcher(address).as_uri()
            Thread(target=webbrowser.open, args=[launcher], daemon=True).start()

    serve(port, announce)
