"""Imported by a process under test, which then says when it is in the midst of some work."""

import os
import time

CUE = "PRESS-NOW"


def cue_at(stage, say=lambda: os.write(1, CUE.encode())):
    """Says CUE once, from inside that stage of the real code."""
    if stage == "compiling":
        from numba.core.compiler import CompilerBase as owner

        name, passes = "compile_extra", 0
    elif stage == "simulating":
        from oddslab.simulate import simulation as owner

        name, passes = "_gather", 3
    elif stage == "solving":
        from oddslab.exact.budget import Budget as owner

        name, passes = "require", 0
    else:
        from oddslab.base import files as owner

        name, passes = "_write_draft", 1
    real, calls = getattr(owner, name), []

    def watched(*arguments, **keywords):
        calls.append(None)
        if len(calls) > passes:
            setattr(owner, name, real)
            say()
            # A disk is too quick to be caught in the act.
            time.sleep(60 * (stage == "writing"))
        return real(*arguments, **keywords)

    setattr(owner, name, watched)
