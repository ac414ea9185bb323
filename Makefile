PYTHON ?= python3
BIN := .venv/bin
FRAMEWORKS := .tools/frameworks
# The tests start evalbot hundreds of times, and without bytecode each start compiles it.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test journeys frameworks lint generate

demo: .venv/product
	$(BIN)/evalbot demo

test: .venv/test
	$(BIN)/pytest -q -n auto -m "not journey"

journeys: .venv/test
	$(BIN)/pytest -q -n auto -m journey

frameworks: .venv/test $(FRAMEWORKS)/installed
	$(BIN)/pytest -q -n auto tests/frameworks

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: .venv/product
	$(BIN)/python scripts/generate.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/test .venv/lint: .venv/%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@

$(FRAMEWORKS)/installed: tests/frameworks/requirements.txt tests/frameworks/package.json
	$(PYTHON) -m venv $(FRAMEWORKS)
	$(FRAMEWORKS)/bin/python -m pip install -q -r tests/frameworks/requirements.txt
	cp tests/frameworks/package.json $(FRAMEWORKS)
	npm install --silent --prefix $(FRAMEWORKS) --ignore-scripts
	touch $@
