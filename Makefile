PYTHON ?= python3
BIN := .venv/bin
# Without cached bytecode, every process that a test or benchmark starts compiles radlog anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench

demo: .venv/has-radlog
	$(BIN)/radlog demo

test: .venv/has-test
	$(BIN)/pytest -q -n auto

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	$(BIN)/lint-imports

bench: .venv/has-test .venv-peers/has-peers
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-radlog: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@

# Installing d20 overwrites lark with an old fork, so the peers live apart.
.venv-peers/has-peers: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install -q -r $<
	touch $@
