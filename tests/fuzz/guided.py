"""Coverage-guided fuzzing of the targets, for running by hand. It needs `pip install atheris`.

    python -m tests.fuzz.guided FOLDER -max_total_time=600

FOLDER keeps the corpus, and any input that fails. Other options are libFuzzer's.
"""

import sys
from contextlib import suppress
from pathlib import Path

import atheris

# numba compiles the engine and the games from their bytecode, which must stay as it is.
with atheris.instrument_imports(
    include=["oddslab"], exclude=["oddslab.games", "oddslab.simulate", "oddslab.jit"]
):
    from oddslab.base.errors import InputError
    from tests.fuzz.targets import SAMPLES

TARGETS = list(SAMPLES)


def try_one(data):
    """The first byte chooses the target."""
    if data:
        with suppress(InputError):
            TARGETS[data[0] % len(TARGETS)](data[1:].decode(errors="ignore"))


def main(folder, *options):
    corpus = Path(folder, "corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, samples in enumerate(SAMPLES.values()):
        for place, sample in enumerate(samples):
            (corpus / f"sample-{number}-{place}").write_bytes(bytes([number]) + sample.encode())
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *options], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
