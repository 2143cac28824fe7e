"""Let me do all this in a browser."""

import os
import sys
import threading
import time
import webbrowser
from typing import NoReturn

from oddslab.base.errors import InputError
from oddslab.base.files import PathLike
from oddslab.base.numbers import read_whole
from oddslab.base.words import one_line, quoted
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.options import USUAL_PORT
from oddslab.commands.serve.server import serving

_LAST_PORT = 65535


def serve(
    folder: PathLike = ".", *, port: int | str | None = None, no_browser: bool = False
) -> NoReturn:
    """Opens the workbench on the game and party files in `folder`, and serves it until Ctrl-C.

    It prints the address, which only this computer can reach. `port=0` takes any free port.
    """
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"folder must be the path of a folder, not {quoted(folder)}.")
    home = Folder(folder)
    number = USUAL_PORT if port is None else read_whole(port, "port", 0, _LAST_PORT)
    with serving(home, number) as address:
        print(address, flush=True)
        print(
            f"The workbench is open at that address, with the files in {one_line(home.root)}.\n"
            "Leave this running while you use it. Ctrl-C stops it.",
            file=sys.stderr,
        )
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(1)
