PYTHON ?= python3
BIN := .venv/bin

.PHONY: run serve test test-slow test-wheel test-oldest lint bench docs notebooks

run: .venv/product
	$(BIN)/oddslab report --out reports

serve: .venv/product
	$(BIN)/oddslab serve

test: .venv/tools
	$(BIN)/pytest -q -n auto

test-slow: .venv/tools
	$(BIN)/pytest -q -m slow

test-wheel: .venv/tools
	$(BIN)/python -m tests.installed

test-oldest: .venv/tools
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip install --quiet --python .venv/oldest --resolution lowest-direct -e ".[test]"
	.venv/oldest/bin/pytest -q -n auto

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/peers
	$(BIN)/python -m benchmarks

docs: .venv/tools
	$(BIN)/python -m tests.regenerate

notebooks: .venv/tools
	$(BIN)/python -m tests.notebooks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/product

.venv/peers: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	touch $@ .venv/product
