"""Keeps trusted kernels on disk, so that the next process need not compile them.

numba's own cache watches only one source file, believes whatever it reads, and has an index that
two processes can spoil. Here each kernel is one file with a checksum, and its name is a digest of
all that the machine code depends on.

Loading a file runs the code in it, so only the user's own files are loaded, from a folder that
nobody else can write to. The cache is optional: any trouble with it, or with the private parts of
numba that it uses, only means compiling again.
"""

import hashlib
import os
import pickle
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np

from oddslab.base.files import clear_drafts, draft_in
from oddslab.jit.options import TRUSTED
from oddslab.version import VERSION

_KEPT_FOR_EACH_KERNEL = 12
_CHECKSUM_BYTES = 32
# Windows has access lists instead of these bits, and by default they keep a profile private.
_OTHERS_WRITE = 0 if sys.platform == "win32" else stat.S_IWGRP | stat.S_IWOTH

# numba finds the code of the dice by their type, so a kernel's fingerprint does not cover it.
_DICE_SOURCES = b"".join(
    source.read_bytes()
    for folder in ("jit", "rolling")
    for source in sorted((Path(__file__).parents[1] / folder).glob("*.py"))
)
_TOOLCHAIN = (VERSION, sys.version, numba.__version__, llvmlite.__version__, np.__version__)


def cache_on_disk(compiled: Any, name: str, digest: str) -> None:
    """Makes a kernel look in the cache before it compiles, and write there afterwards."""
    with suppress(AttributeError):
        compiled._cache = _KernelCache(compiled._cache, name, digest)


class _KernelCache:
    """numba calls `load_overload` and `save_overload` once for each set of argument types."""

    def __init__(self, no_cache: Any, name: str, digest: str) -> None:
        self._no_cache, self._name, self._digest = no_cache, name, digest

    def __getattr__(self, name: str) -> Any:
        """Anything else that numba asks goes to its own cache, which keeps nothing."""
        return getattr(self._no_cache, name)

    def load_overload(self, *arguments: Any, **keywords: Any) -> Any:
        with suppress(Exception):
            return self._load(*arguments, **keywords)
        return None

    def save_overload(self, *arguments: Any, **keywords: Any) -> None:
        with suppress(Exception):
            self._save(*arguments, **keywords)

    def _load(self, signature: Any, context: Any) -> Any:
        context.refresh()
        payload = _read(_private_folder() / self._file_name(signature, context.codegen()))
        return numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def _save(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals or any(map(_holds_function, signature)):
            return
        folder, payload = _private_folder(), numba.core.serialize.dumps(result._reduce())
        _write(folder / self._file_name(signature, result.codegen), payload)
        by_age = sorted(folder.glob(f"{self._name}-*.kernel"), key=os.path.getmtime)
        for outdated in by_age[:-_KEPT_FOR_EACH_KERNEL]:
            outdated.unlink()

    def _file_name(self, signature: Any, codegen: Any) -> str:
        kinds = [(str(kind), _layout(kind)) for kind in signature]
        checks = numba.config.BOUNDSCHECK, int(numba.config.OPT)
        processor = codegen.magic_tuple()
        facts = repr((self._digest, kinds, processor, checks, TRUSTED, _TOOLCHAIN))
        key = hashlib.sha256(facts.encode() + _DICE_SOURCES).hexdigest()[:32]
        return f"{self._name}-{key}.kernel"


def _private_folder() -> Path:
    """The cache's folder, made if need be. Raises PermissionError if it is not the user's alone."""
    chosen = os.environ.get("ODDSLAB_CACHE_DIR")
    folder = Path(chosen) if chosen else _usual_folder()
    folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    if not chosen and folder.stat().st_mode & _OTHERS_WRITE:
        # Version 1.0.0 made this folder under the umask, which often lets the group write.
        _require_own(folder.stat())
        folder.chmod(stat.S_IRWXU)
    _require_private(folder.stat())
    return folder


def _usual_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "oddslab" / "cache"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "oddslab"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "oddslab"


def _require_own(status: os.stat_result) -> None:
    if sys.platform != "win32" and status.st_uid != os.geteuid():
        raise PermissionError


def _require_private(status: os.stat_result) -> None:
    _require_own(status)
    if status.st_mode & _OTHERS_WRITE:
        raise PermissionError


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        # The open file is judged, not its path, which could lead elsewhere by now.
        _require_private(os.fstat(file.fileno()))
        checksum, payload = file.read(_CHECKSUM_BYTES), file.read()
    if checksum != _checksum(path, payload):
        raise ValueError
    return payload


def _write(path: Path, payload: bytes) -> None:
    """The file appears whole or not at all, and is private whatever the umask."""
    clear_drafts(path.parent)
    draft = draft_in(path.parent)
    try:
        draft.touch(stat.S_IRUSR | stat.S_IWUSR, exist_ok=False)
        draft.write_bytes(_checksum(path, payload) + payload)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(path: Path, payload: bytes) -> bytes:
    """It covers the name too, so that one kernel cannot pass for another."""
    return hashlib.sha256(path.name.encode() + payload).digest()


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
