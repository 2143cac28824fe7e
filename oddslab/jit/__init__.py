"""Everything that knows the insides of numba or llvmlite."""
