"""Whichever of numba's private names goes missing or fails, a kernel gives the same answer."""

import inspect
import sys

import pytest
from numba.core import caching, codegen, compiler, cpu, dispatcher, serialize, typing
from numba.core.extending import _Intrinsic

from oddslab.jit import compiling
from oddslab.jit.intrinsics import multiply_wide
from tests.support import csv_rows, python


def high_half(number):
    return multiply_wide(number << 60, 48)[0]


def root(number):
    return high_half(number) + 1


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Calls a trusted kernel as a new process would, and says where its code came from."""
    monkeypatch.setenv("ODDSLAB_CACHE_DIR", str(tmp_path))

    def call():
        monkeypatch.setattr(compiling, "_kernels", {})
        monkeypatch.setattr(compiling, "_helpers", {})
        compiled = compiling.kernel(root, trusted=True)
        assert compiled(5) == 16
        return "compiled" if compiled.stats.cache_misses else "loaded"

    return call


def hide(monkeypatch, owner, name):
    """As if numba had renamed it: numba's own code still finds it, and ours does not."""
    real, asked = owner.__getattribute__, []

    def look_up(self, wanted):
        if wanted == name and sys._getframe(1).f_globals["__name__"].startswith("oddslab."):
            asked.append(name)
            raise AttributeError(name)
        return real(self, wanted)

    monkeypatch.setattr(owner, "__getattribute__", look_up)
    return asked


@pytest.mark.parametrize(
    ("owner", "name", "second_time"),
    [
        (dispatcher.Dispatcher, "_compile_for_args", "loaded"),
        (dispatcher.Dispatcher, "_cache", "compiled"),
        (_Intrinsic, "_defn", "compiled"),
        (compiler.CompileResult, "_reduce", "compiled"),
        (codegen.JITCPUCodegen, "magic_tuple", "compiled"),
        (codegen.JITCodeLibrary, "has_dynamic_globals", "compiled"),
        (cpu.CPUContext, "refresh", "compiled"),
    ],
)
def test_a_renamed_attribute(start, monkeypatch, owner, name, second_time):
    asked = hide(monkeypatch, owner, name)
    assert [start(), start()] == ["compiled", second_time]
    assert asked


def fail(*arguments, **keywords):
    raise RuntimeError


@pytest.mark.parametrize("fault", ["gone", "failing"])
@pytest.mark.parametrize(
    ("owner", "name"), [(compiler.CompileResult, "_reduce"), (compiler.CompileResult, "_rebuild")]
)
def test_a_method_that_is_gone_or_fails(start, monkeypatch, owner, name, fault):
    if fault == "gone":
        monkeypatch.delattr(owner, name)
    else:
        monkeypatch.setattr(owner, name, fail)
    assert [start(), start()] == ["compiled", "compiled"]


def test_a_pickler_that_fails(start, monkeypatch):
    real = serialize.dumps

    def dumps(value):
        return fail() if inspect.stack()[1].function == "_save" else real(value)

    monkeypatch.setattr(serialize, "dumps", dumps)
    assert [start(), start()] == ["compiled", "compiled"]


def test_a_cache_that_is_called_in_a_new_way(start):
    start()
    cache = compiling.kernel(root, trusted=True)._cache
    assert cache.load_overload("signature", "context", "more", new=True) is None
    assert cache.save_overload("signature") is None


def test_names_that_are_not_needed(start, monkeypatch):
    monkeypatch.delattr(caching, "NullCache")
    hide(monkeypatch, typing.Context, "_lookup_global")
    hide(monkeypatch, typing.Context, "_remove_global")
    assert [start(), start()] == ["compiled", "loaded"]


WITHOUT_NRT = """
import numba
from oddslab.cli.app import main

del next(kind for kind in numba.core.cpu.CPUTargetOptions.mro() if "_nrt" in vars(kind))._nrt
main()
"""


def test_a_run_without_the_option_that_turns_allocation_off(tmp_path):
    command = "run pig --loaded 1=1,1,1,1,1,2 --rounds 1000 --seed 1 --method simulate --format csv"
    run = command.split()
    without = python("-c", WITHOUT_NRT, *run, env={"ODDSLAB_CACHE_DIR": str(tmp_path)})
    assert (without.returncode, without.stderr) == (0, "")
    assert without.stdout == python("-m", "oddslab", *run).stdout


def without_jit(command):
    return python("-m", "oddslab", *command.split(), env={"NUMBA_DISABLE_JIT": "1"})


@pytest.mark.parametrize("command", ["run under-over", "run sixes", "night craps"])
def test_with_the_compiler_off_a_simulation_is_refused_in_one_line(command):
    done = without_jit(command)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "NUMBA_DISABLE_JIT" in line


def test_with_the_compiler_off_exact_answers_and_narration_work():
    exact = without_jit("run under-over --method exact --format csv")
    assert "1/6" in {row["fraction"] for row in csv_rows(exact.stdout)}
    assert "Seat 1" in without_jit("play pig --seed 1").stdout
