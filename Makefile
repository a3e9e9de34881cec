PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: install demo test soak lint pins

install: $(READY)

$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

demo: $(READY)
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && $(BIN)/rating-ledger --db "$$folder/demo.db" demo

test: $(READY)
	$(BIN)/pytest --numprocesses auto --quiet

# The simulation and the faults at length. It prints the figures for docs/reliability.md.
soak: $(READY)
	SOAK=1 $(BIN)/pytest tests/simulation tests/faults --capture=no --quiet

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Needs uv. Run it after changing the dependencies in pyproject.toml.
pins:
	uv pip compile --quiet pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.txt
