PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint bench docs

run: .venv/product
	$(BIN)/oddslab run under-over --rounds 1e9 --out results

test: .venv/tools
	$(BIN)/pytest -q -n auto

test-slow: .venv/tools
	$(BIN)/pytest -q -m slow

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/tools
	$(BIN)/python -m benchmarks

# Rewrites the games' pages and transcripts from their definitions.
docs: .venv/tools
	$(BIN)/python -m tests.regenerate

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/product
