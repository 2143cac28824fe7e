"""Plain functions into cached machine code that releases the GIL."""

import re
import threading
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any, TypeVar, cast

import numba

from oddslab.base.background import in_background
from oddslab.jit import dice as compiled
from oddslab.jit.cache import KernelCache
from oddslab.jit.fingerprint import is_ours, reach_of
from oddslab.jit.intrinsics import INLINED
from oddslab.rolling import stack, vector

Function = TypeVar("Function", bound=Callable[..., Any])

_CHECKED: dict[str, Any] = {"error_model": "python", "boundscheck": True, "_nrt": True}
"""For a user's code, which may make lists and arrays as it likes."""

_lock = threading.RLock()
_kernels: dict[tuple[str, str], Any] = {}
_registered: dict[FunctionType, str] = {}


def kernel(
    function: Function, name: str = "", allocates: bool = False, checked: bool = False
) -> Function:
    """`function` compiled, with every plain helper that it reaches inlined into it.

    Unless it `allocates`, it may make no array but a `scratch`, and then counts no references.
    If `checked`, it may allocate, and a bad index or a division by zero raises, as in Python.
    """
    root = cast(FunctionType, function)
    name = name or f"{root.__module__}.{root.__name__}"
    reach = reach_of(root)
    with _lock:
        if (name, reach.digest) not in _kernels:
            ours = all(is_ours(helper) for helper in reach.functions)
            for helper in reach.functions[1:]:
                _register(helper)
            # numba links by name, so no two kernels may share one.
            twin = _copy_of(root, re.sub(r"\W", "_", f"{name}_{reach.digest[:16]}"))
            options = _CHECKED if checked else {"error_model": "numpy", "_nrt": allocates}
            dispatcher = numba.njit(twin, nogil=True, **options)
            compile_for = dispatcher._compile_for_args
            dispatcher._compile_for_args = lambda *given: in_background(lambda: compile_for(*given))
            if ours:
                dispatcher._cache = KernelCache(name, f"{reach.digest} {allocates}")
            _kernels[name, reach.digest] = dispatcher
        return cast(Function, _kernels[name, reach.digest])


def _register(helper: FunctionType) -> None:
    if helper in (stack.scratch, vector.lane_scratch) or helper.__module__ == compiled.__name__:
        return
    if is_ours(helper):
        if helper not in _registered:
            _registered[helper] = ""
            compiled.inlined(helper)
        return
    # In a notebook, a helper or a constant may be redefined under a function that stays the same.
    # numba remembers what it compiled for that function, so its old overload is withdrawn.
    digest = reach_of(helper).digest
    if _registered.get(helper) != digest:
        _registered[helper] = digest
        context = numba.core.registry.cpu_target.typing_context
        context.refresh()
        if context._lookup_global(helper) is not None:
            context._remove_global(helper)
        twin = _copy_of(helper, helper.__qualname__)
        choose = wraps(twin)(lambda *_, **__: twin)
        numba.extending.overload(helper, jit_options=INLINED | _CHECKED, strict=False)(choose)


def _copy_of(function: FunctionType, name: str) -> FunctionType:
    copy = FunctionType(
        function.__code__, function.__globals__, name, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = name
    return copy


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
