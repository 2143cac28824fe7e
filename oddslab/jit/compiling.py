"""Compiles a plain function, with all the plain helpers that it calls, into one kernel.

Rules carry no decorator, so that Python can run them too. numba therefore gets copies of them, in
which each helper's name leads to a copy that it knows how to inline. The originals are untouched,
so one helper can serve both a checked and a trusted kernel, or be redefined in a notebook.
"""

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from types import CellType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core import errors
from numba.extending import is_jitted, register_jitable

from oddslab.base.background import in_background
from oddslab.base.errors import CannotFinish
from oddslab.jit.cache import cache_on_disk
from oddslab.jit.fingerprint import fingerprint_of, from_library, names_in
from oddslab.jit.options import CHECKED, INLINED, TRUSTED
from oddslab.jit.templates import lengthen_signature
from oddslab.rolling.stack import scratch
from oddslab.rolling.vector import all_lanes, lane_scratch

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILE_ERRORS = (errors.NumbaError, errors.UnsupportedBytecodeError)
"""What the first call of a kernel raises if numba cannot compile it."""

_BUILT_BY_HAND = (scratch, lane_scratch, all_lanes)
"""These have machine code of their own, so their Python bodies are not compiled."""

_lock = threading.RLock()
_kernels: dict[str, Any] = {}
_jitted: dict[tuple[Any, str], Any] = {}
_helpers: dict[tuple[FunctionType, str], FunctionType] = {}


def kernel(function: Function, name: str = "", *, trusted: bool = False) -> Function:
    """`function` as a kernel, which releases the GIL. It is compiled when it is first called.

    By default it behaves as Python would: it may make lists and arrays, and a bad index or a
    division by zero raises. A `trusted` kernel is faster and is cached on disk, but nothing in it
    is checked, and it may make no list, nor any array but a `scratch`.
    """
    if numba.config.DISABLE_JIT:
        raise CannotFinish(
            "NUMBA_DISABLE_JIT is set, but this needs compiled code. Unset it, or follow one "
            "round in plain Python with 'oddslab play'."
        )
    root = cast(FunctionType, function)
    name = name or f"{root.__module__}.{root.__name__}"
    fingerprint = fingerprint_of(root)
    symbol = _symbol(name, fingerprint.digest, trusted)
    with _lock:
        if symbol not in _kernels:
            copy = _copy_of(root, symbol)
            _link(copy, root, trusted)
            lengthen_signature(copy, root)
            compiled = numba.njit(copy, nogil=True, **(TRUSTED if trusted else CHECKED))
            _compile_in_background(compiled)
            if trusted and fingerprint.complete:
                cache_on_disk(compiled, name, fingerprint.digest)
            _kernels[symbol] = compiled
        return cast(Function, _kernels[symbol])


def linked_copy(function: FunctionType) -> FunctionType:
    """A copy of one of oddslab's own functions, from which numba can reach its plain helpers."""
    copy = _copy_of(function, _symbol(function.__qualname__, fingerprint_of(function).digest, True))
    _link(copy, function, True)
    return copy


def _symbol(name: str, digest: str, trusted: bool) -> str:
    """numba links machine code by name, so different code must never share one."""
    return re.sub(r"\W", "_", f"{name}_{digest[:16]}_{'trusted' if trusted else 'checked'}")


def _compile_in_background(compiled: Any) -> None:
    """Without this hook numba compiles on the calling thread, and Ctrl-C has to wait for it."""
    with suppress(AttributeError):
        compile_for = compiled._compile_for_args

        def in_another_thread(*arguments: Any, **keywords: Any) -> Any:
            return in_background(lambda: compile_for(*arguments, **keywords))

        compiled._compile_for_args = in_another_thread


def _copy_of(function: FunctionType, symbol: str) -> FunctionType:
    """The same code, which can see no outer name until `_link` supplies them."""
    cells = tuple(CellType() for _ in function.__closure__ or ())
    names = {"__name__": function.__globals__.get("__name__"), "__builtins__": __builtins__}
    copy = FunctionType(function.__code__, names, function.__name__, None, cells)
    copy.__qualname__ = symbol
    return copy


def _link(copy: FunctionType, original: FunctionType, trusted: bool) -> None:
    """Gives `copy` all that `original` reads from outside, with a copy in place of each helper."""
    names = set(names_in(original.__code__))
    modules: dict[ModuleType, ModuleType] = {}

    def linked(value: Any) -> Any:
        if isinstance(value, FunctionType):
            return _helper(value, trusted)
        if is_jitted(value) and not value.signatures:
            return _jitted_helper(value, trusted)
        if isinstance(value, ModuleType) and not from_library(value.__name__):
            # A helper may be called as `module.helper`, so the module needs a stand-in too.
            if value not in modules:
                modules[value] = ModuleType(value.__name__)
                vars(modules[value]).update(vars(value) | used_from(vars(value)))
            return modules[value]
        return value

    def used_from(scope: dict[str, Any]) -> dict[str, Any]:
        return {name: linked(scope[name]) for name in names & scope.keys()}

    copy.__globals__.update(used_from(original.__globals__))
    copy.__defaults__ = tuple(map(linked, original.__defaults__ or ()))
    copy.__kwdefaults__ = original.__kwdefaults__
    for cell, source in zip(copy.__closure__ or (), original.__closure__ or (), strict=True):
        cell.cell_contents = linked(source.cell_contents)


def _helper(function: FunctionType, trusted: bool) -> FunctionType:
    """A copy that numba can inline. Kernels share it until its code or its constants change."""
    if function in _BUILT_BY_HAND or from_library(function.__module__ or ""):
        return function
    symbol = _symbol(function.__name__, fingerprint_of(function).digest, trusted)
    if (function, symbol) not in _helpers:
        # It is noted before it is linked, because a helper may call itself.
        copy = _helpers[function, symbol] = _copy_of(function, symbol)
        _link(copy, function, trusted)
        register_jitable(**(INLINED if trusted else INLINED | CHECKED))(copy)
    return _helpers[function, symbol]


def _jitted_helper(jitted: Any, trusted: bool) -> Any:
    """A copy of a user's own `@njit` function, with its options, that can call plain helpers."""
    function = jitted.py_func
    symbol = _symbol(f"{function.__name__}_jit", fingerprint_of(function).digest, trusted)
    if (jitted, symbol) not in _jitted:
        copy = _copy_of(function, symbol)
        _jitted[jitted, symbol] = numba.jit(copy, locals=jitted.locals, **jitted.targetoptions)
        _link(copy, function, trusted)
    return _jitted[jitted, symbol]


def why_not_compiled(error: Exception) -> str:
    """The one useful line of numba's long report."""
    noise = ("Failed in", "No implementation", "There are", "- Of which", "Overload ", "With arg")
    lines = [line.strip() for line in str(error).splitlines()]
    causes = [
        line
        for line in lines
        if line and not line.startswith((*noise, ">>>", "Rejected as", "TypingError: Failed in"))
    ]
    cause = (causes or ["numba gave no reason"])[0]
    places = [line.rstrip(":") for line in lines if line.startswith('File "')]
    return f"{cause[:200]} ({places[0]})" if places else cause[:200]
