"""Machine code kept between processes.

numba's own cache watches a single source file, trusts what it reads, and keeps an index that two
processes can cross. Here each kernel is one checksummed file, named for all that it depends on.
The cache is optional: any trouble with it only means compiling again.
"""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize

from oddslab.base.errors import CannotFinish
from oddslab.base.files import replace_files
from oddslab.version import VERSION

_KEPT_FOR_EACH_KERNEL = 12
_CHECKSUM_BYTES = 32

# The dice reach a kernel through numba's registry, where following names does not lead.
_DICE_SOURCES = b"".join(
    source.read_bytes()
    for folder in ("jit", "rolling")
    for source in sorted((Path(__file__).parents[1] / folder).glob("*.py"))
)
_TOOLCHAIN = (VERSION, sys.version, numba.__version__, llvmlite.__version__, np.__version__)


def cache_folder() -> Path:
    if chosen := os.environ.get("ODDSLAB_CACHE_DIR"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "oddslab" / "cache"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "oddslab"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "oddslab"


class KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, name: str, digest: str) -> None:
        self._name, self._digest = name, digest

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            path = self._path(signature, context.codegen())
            stored = path.read_bytes()
            payload = stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(payload).digest() != stored[:_CHECKSUM_BYTES]:
                return None
            return compiler.CompileResult._rebuild(context, *pickle.loads(payload))
        except Exception:
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals or any(map(_holds_function, signature)):
            return
        with suppress(OSError, RuntimeError, CannotFinish, pickle.PicklingError):
            payload = serialize.dumps(compiled._reduce())
            path = self._path(signature, compiled.codegen)
            replace_files({path: hashlib.sha256(payload).digest() + payload})
            siblings = path.parent.glob(f"{self._name}-*.kernel")
            by_age = sorted(siblings, key=lambda sibling: sibling.stat().st_mtime)
            for outdated in by_age[:-_KEPT_FOR_EACH_KERNEL]:
                outdated.unlink()

    def _path(self, signature: Any, codegen: Any) -> Path:
        kinds = [(str(kind), _layout(kind)) for kind in signature]
        checks = numba.config.BOUNDSCHECK, int(numba.config.OPT)
        facts = repr((self._digest, kinds, codegen.magic_tuple(), checks, _TOOLCHAIN))
        key = hashlib.sha256(facts.encode() + _DICE_SOURCES).hexdigest()[:32]
        return cache_folder() / f"{self._name}-{key}.kernel"


def _holds_function(kind: Any) -> bool:
    """A user's strategy is known by its address, which means nothing to another process."""
    if isinstance(kind, numba.types.BaseTuple):
        return any(map(_holds_function, kind))
    return isinstance(kind, numba.types.Dispatcher)


def _layout(kind: Any) -> Any:
    """A named tuple's type does not print its fields, but their order is compiled in."""
    if isinstance(kind, numba.types.BaseNamedTuple):
        return kind.instance_class.__module__, kind.fields, [_layout(part) for part in kind]
    return None
