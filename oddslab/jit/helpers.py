"""Compiling a helper no further than its callers need.

numba optimises every function and makes machine code of it, and then does both again for each
caller that inlines it. For helpers nested several deep, that is most of the time taken to compile.
A helper is never called from Python, so here it is left as LLVM's instructions, and the kernel that
takes it in is optimised once, as a whole.
"""

from types import SimpleNamespace
from typing import Any

from numba.core import codegen, compiler


class _Instructions(codegen.JITCodeLibrary):  # type: ignore[misc]
    @property
    def _calls_python(self) -> bool:
        """As `print` does. Only finished machine code can be told where its Python objects are."""
        return any(code.name == "numba_gil_ensure" for code in self._final_module.functions)

    def _optimize_final_module(self) -> None:
        if self._calls_python:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self._calls_python:
            super()._finalize_final_module()
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return super().codegen if self._calls_python else SimpleNamespace(set_env=lambda *_: None)


class _Called(_Instructions):
    """For a helper that must stay a function of its own."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration:
                function.attributes.add("noinline")
        super().add_ir_module(module)


class HelperCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        kind = _Instructions if self.state.flags.forceinline else _Called
        self.state.library = kind(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
