import os

# Before NumPy loads: test workers that each spin BLAS threads slow one another badly.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["MPLBACKEND"] = "agg"
