"""Lets compiled code use a plain class that stands in front of the dice.

The class is a dataclass whose first field is the dice. Its methods are compiled as they are
written, so Python and compiled code share them. Compiled, it only borrows its fields: whoever makes
one must go on using their arrays for as long as it lasts.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from types import FunctionType
from typing import Any, TypeVar

from numba import types
from numba.core import cgutils
from numba.extending import (
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload_method,
    register_model,
    type_callable,
)

from oddslab.jit.compiling import linked_copy
from oddslab.jit.dice import DiceType
from oddslab.jit.options import INLINED

Wrapper = TypeVar("Wrapper", bound=type)


def compiled_as_dice(wrapper: Wrapper) -> Wrapper:
    """`say` is left as it is for any dice: compiled, it does nothing."""
    names = [field.name for field in fields(wrapper)]

    class WrapperType(DiceType):
        def __init__(self, *parts: Any) -> None:
            super().__init__(parts[0].weights)
            self.parts, self.name = parts, f"{wrapper.__name__}{parts}"

    @register_model(WrapperType)
    class _Model(models.StructModel):  # type: ignore[misc]
        def __init__(self, manager: Any, kind: WrapperType) -> None:
            super().__init__(manager, kind, list(zip(names, kind.parts, strict=True)))

        def traverse(self, builder: Any) -> list[Any]:
            """No references are counted. At each call, that would cost more than a throw."""
            return []

    @type_callable(wrapper)
    def _typing(context: Any) -> Callable[..., WrapperType]:
        return wraps(wrapper, updated=())(lambda *parts: WrapperType(*parts))

    @lower_builtin(wrapper, types.VarArg(types.Any))
    def _build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        made = cgutils.create_struct_proxy(signature.return_type)(context, builder)
        for name, value in zip(names, values, strict=True):
            setattr(made, name, value)
        return made._getvalue()

    for name in names:
        make_attribute_wrapper(WrapperType, name, name)
    for name, method in vars(wrapper).items():
        if isinstance(method, FunctionType) and name != "say" and not name.startswith("__"):
            _compile_method(WrapperType, name, method)
    return wrapper


def _compile_method(kind: type, name: str, method: FunctionType) -> None:
    @overload_method(kind, name, jit_options=INLINED, strict=False)
    @wraps(method)
    def body(*_: Any, **__: Any) -> Any:
        return linked_copy(method)
