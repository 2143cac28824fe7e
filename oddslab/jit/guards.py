"""Stops checked code wherever numba would give another answer than Python, and in silence.

numba's whole numbers have 64 bits and wrap round, a negative power of one is 0, a maths error is
NaN, and a fraction stored among whole numbers is cut. "Lowering" is the step at which numba turns
each statement into LLVM's instructions. Ours adds a test to each statement that could go wrong in
one of these ways, so the rarest branch is covered, and the message names its line.
"""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from typing import Any

import numpy as np
from numba import types
from numba.core import (
    cgutils,
    compiler,
    compiler_machinery,
    ir,
    lowering,
    typed_passes,
    untyped_passes,
)

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.jit.templates import FillTemplate
from oddslab.rolling.dice import MAX_SEATS, MAX_WAYS, Dice

_TOO_LARGE = "makes a whole number beyond ±9.2e18, too large to compile. Use floats, as in 2.0 ** n"
_NEGATIVE_POWER = "takes a negative power of a whole number. Make it a float, as in 2.0 ** -n"
_BAD_SHIFT = "shifts by less than 0 or more than 63 places. Keep within those"
_NO_ANSWER = "asks for what has no finite answer, such as the root of -1. Test for that case first"
_FRACTION = "writes a fraction where only whole numbers fit. Round it, or use smaller units"
_BAD_DIE = f"asks the dice for an impossible number of sides or choices. Give 1 to {MAX_WAYS:,}"
_BAD_SEAT = "throws for a seat that does not exist. Count seats from 0"

_WITH_OVERFLOW = {
    operator.add: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
}
_POWERS = (operator.pow, pow)
_ROUNDINGS = (int, round, math.floor, math.ceil, math.trunc)


def _is_negative_power(base: int, exponent: int) -> bool:
    return exponent < 0 and abs(base) > 1


def _power_overflows(base: int, exponent: int) -> bool:
    return abs(float(base)) ** exponent >= 2.0**63


def _exact_power(rough: int, base: int, exponent: int) -> int:
    """Older releases of numba pass a whole power through a float, which keeps only 53 bits."""
    if abs(rough) < 2**53:
        return rough
    power = 1
    for _ in range(exponent):
        power *= base
    return power


def _is_bad_shift(number: int, places: int) -> bool:
    return not 0 <= places < 64


def _shift_overflows(number: int, places: int) -> bool:
    return number << places >> places != number


def _lost_its_value(result: float, first: float, last: float) -> bool:
    return not math.isfinite(result) and math.isfinite(first) and math.isfinite(last)


def _cannot_be_rounded(number: float) -> bool:
    return not abs(number) < 2.0**63


def _is_fraction(number: float) -> bool:
    return not abs(number) < 2.0**63 or int(number) != number


def _has_fraction(numbers: Any) -> Any:
    return np.any(np.asarray(numbers) % 1 != 0)


def _is_bad_die(sides: float) -> bool:
    return not 1 <= sides <= MAX_WAYS or int(sides) != sides


def _is_bad_seat(seat: int) -> bool:
    return not 0 <= seat < MAX_SEATS


class _GuardedLower(lowering.Lower):  # type: ignore[misc]
    """Inside, an operand is a pair: its numba type, and its value in LLVM."""

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
            self._guard_write(statement.target, statement.value)
        super().lower_inst(statement)

    def lower_binop(self, kind: Any, expression: Any, operation: Any) -> Any:
        operands = self._operands(expression.lhs, expression.rhs)
        (left, _), (right, _) = operands
        in_place = expression.op == "inplace_binop"
        plain = expression.immutable_fn if in_place else operation
        cuts = _holds(right, types.Float) or plain is operator.truediv
        if in_place and cuts and isinstance(left, types.Array) and _holds(left, types.Integer):
            self._refuse(cgutils.true_bit, _FRACTION)
        result = super().lower_binop(kind, expression, operation)
        return self._guard_arithmetic(plain, operands, (kind, result))

    def lower_call(self, kind: Any, call: Any) -> Any:
        callee = self.typeof(call.func.name)
        if isinstance(callee, types.BoundFunction):
            self._guard_method(callee.this, call)
        operands = self._operands(*call.args)
        result = super().lower_call(kind, call)
        if isinstance(callee, types.Function | types.NumberClass) and operands:
            operation = getattr(callee, "typing_key", None)
            return self._guard_arithmetic(operation, operands, (kind, result))
        return result

    def _guard_arithmetic(self, operation: Any, operands: list[Any], result: Any) -> Any:
        """Returns the result's value."""
        kinds = [kind for kind, _ in operands]
        if not all(isinstance(kind, types.Integer | types.Float | types.Boolean) for kind in kinds):
            return result[1]
        if isinstance(result[0], types.Float):
            if operation in _POWERS or getattr(operation, "__module__", "") == "math":
                self._refuse_if(_lost_its_value, [result, operands[0], operands[-1]], _NO_ANSWER)
        elif operation in _ROUNDINGS and isinstance(kinds[0], types.Float):
            self._refuse_if(_cannot_be_rounded, operands[:1], _TOO_LARGE)
        elif result[0] == types.int64 and len(kinds) == 2:
            # Unsigned numbers are left out: they come from NumPy, where they wrap round too.
            self._guard_whole(operation, operands)
            if operation in _POWERS:
                return self._call(_exact_power, types.int64, [result, *operands])
        return result[1]

    def _guard_whole(self, operation: Any, operands: list[Any]) -> None:
        if operation in _WITH_OVERFLOW:
            wide = [self.context.cast(self.builder, v, kind, types.int64) for kind, v in operands]
            outcome = getattr(self.builder, _WITH_OVERFLOW[operation])(*wide)
            self._refuse(self.builder.extract_value(outcome, 1), _TOO_LARGE)
        if operation in _POWERS:
            self._refuse_if(_is_negative_power, operands, _NEGATIVE_POWER)
            self._refuse_if(_power_overflows, operands, _TOO_LARGE)
        if operation in (operator.lshift, operator.rshift):
            self._refuse_if(_is_bad_shift, operands, _BAD_SHIFT)
        if operation is operator.lshift:
            self._refuse_if(_shift_overflows, operands, _TOO_LARGE)

    def _guard_method(self, owner: Any, call: Any) -> None:
        method = self._definition(call.func)
        name = method.attr if getattr(method, "op", "") == "getattr" else ""
        if name == "fill" and call.args:
            self._guard_write(method.value, call.args[0])
        # Only the dice's type has `loaded`. Its module cannot be imported, as it imports this one.
        if hasattr(owner, "loaded") and name in ("roll", "pair", "total", "throw", "pick"):
            parameters = list(signature(getattr(Dice, name)).parameters)[1:]
            for parameter, given in (*zip(parameters, call.args, strict=False), *call.kws):
                if parameter in ("sides", "choices"):
                    self._refuse_if(_is_bad_die, self._operands(given), _BAD_DIE)
                if parameter == "seat" and owner.loaded:
                    self._refuse_if(_is_bad_seat, self._operands(given), _BAD_SEAT)

    def _guard_write(self, target: Any, value: Any) -> None:
        kind = self.typeof(value.name)
        if _holds(kind, types.Float) and self._is_on_sheet(target):
            test = _is_fraction if isinstance(kind, types.Float) else _has_fraction
            self._refuse_if(test, self._operands(value), _FRACTION)

    def _is_on_sheet(self, variable: Any) -> bool:
        """The sheet is a record of whole numbers, and its rows of seats are nested arrays. Any
        other array may cut a fraction, as it does in NumPy."""
        kind = self.typeof(variable.name)
        if isinstance(kind, types.Record):
            return all(_holds(kind.typeof(name), types.Integer) for name in kind.fields)
        if isinstance(kind, types.NestedArray):
            return _holds(kind, types.Integer)
        source = self._definition(variable)
        is_slice = getattr(source, "op", "") in ("getitem", "static_getitem")
        return is_slice and isinstance(self.typeof(source.value.name), types.NestedArray)

    def _definition(self, variable: Any) -> Any:
        with suppress(KeyError):
            return self.func_ir.get_definition(variable)
        return None

    def _operands(self, *variables: Any) -> list[Any]:
        return [(types.unliteral(self.typeof(v.name)), self.loadvar(v.name)) for v in variables]

    def _refuse_if(self, test: Callable[..., Any], operands: list[Any], slip: str) -> None:
        self._refuse(self._call(test, types.boolean, operands), slip)

    def _call(self, function: Callable[..., Any], returns: Any, operands: list[Any]) -> Any:
        kinds, values = zip(*operands, strict=True)
        return self.context.compile_internal(self.builder, function, returns(*kinds), values)

    def _refuse(self, failed: Any, slip: str) -> None:
        message = f"In {quoted(self.func_ir.func_id.code.co_name)}, line {self.loc.line} {slip}."
        with cgutils.if_unlikely(self.builder, failed):
            self.call_conv.return_user_exc(self.builder, InputError, (message,))


def _holds(kind: Any, number: type) -> bool:
    """Whether it is such a number, or an array, list or tuple of them."""
    return isinstance(getattr(kind, "dtype", kind), number)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _GuardedLowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "oddslab_guarded_lowering"
    lowering_class = _GuardedLower


class GuardedCompiler(compiler.CompilerBase):  # type: ignore[misc]
    """numba's usual steps, with our lowering in place of its own, and a step for templates."""

    def define_pipelines(self) -> list[Any]:
        steps = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        place = [step for step, _ in steps.passes].index(typed_passes.NativeLowering)
        steps.passes[place] = _GuardedLowering, "lowering with guards"
        steps.add_pass_after(FillTemplate, untyped_passes.TranslateByteCode)
        steps.finalize()
        return [steps]
