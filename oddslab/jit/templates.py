"""Compiling a template (see `jit.bound`), whose outer variables become arguments.

numba takes a function's arguments from its signature, so the template is given a longer one. A step
of ours then changes each reading of such a variable into a reading of its argument.
"""

from inspect import Parameter, Signature
from types import FunctionType
from typing import Any

from numba.core import compiler_machinery, ir, ir_utils

from oddslab.jit.bound import Passed, outer_arguments, parameters_of

_OUTER = "outer__{}"


def lengthen_signature(copy: FunctionType, original: FunctionType) -> None:
    """Gives the copy that numba will compile its arguments, if the original is a template."""
    if vars(original).get("is_template"):
        names = [*parameters_of(original), *map(_OUTER.format, outer_arguments(original))]
        parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        vars(copy).update(is_template=True, __signature__=Signature(parameters))


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class FillTemplate(compiler_machinery.FunctionPass):  # type: ignore[misc]
    """It must come straight after the bytecode is read, before any value is taken for constant."""

    _name = "oddslab_fill_template"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        function, blocks = state.func_id.func, state.func_ir.blocks
        if not vars(function).get("is_template"):
            return False
        steps = [step for block in blocks.values() for step in block.find_insts(ir.Assign)]
        arguments = {s.value.name: s.target for s in steps if isinstance(s.value, ir.Arg)}
        defaults = dict(zip(parameters_of(function), function.__defaults__, strict=True))
        for step in steps:
            read = step.value
            if isinstance(read, ir.FreeVar | ir.Global) and read.value is Passed:
                step.value = arguments[_OUTER.format(read.name)]
            elif isinstance(read, ir.Arg) and defaults.get(read.name, Passed) is not Passed:
                # A value that cannot be passed is compiled in, and its argument goes unread.
                step.value = ir.Global(read.name, defaults[read.name], read.loc)
        state.func_ir._definitions = ir_utils.build_definitions(blocks)
        return True
