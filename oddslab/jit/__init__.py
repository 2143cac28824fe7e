"""Everything that knows numba or llvmlite. No other folder imports them.

`compiling` turns plain functions into kernels, which is what we call a function once it is machine
code, and `helpers` makes that quicker. `dice`, `intrinsics` and the `vector` modules teach numba
our own types. `guards` and `outside` refuse what would mean something else once compiled. `bound`,
`templates` and `arguments` pass a strategy's values to it, so that a new one compiles nothing.
`cache` keeps kernels between processes, and `packing` sends them to other machines.

Some of numba's private names are used, each only to save time or to keep Ctrl-C prompt. Where one
is missing or fails, the kernel is compiled in the ordinary way and gives the same answer.
"""
