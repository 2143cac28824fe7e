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


class HelperCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Instructions(self.state.targetctx.codegen(), function.__qualname__)
        compiled = super().compile_extra(function)
        if not self.state.flags.forceinline:
            code = compiled.library.get_function(compiled.fndesc.llvm_func_name)
            code.add_function_attribute("noinline")
        return compiled
