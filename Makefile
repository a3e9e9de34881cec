PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready

.PHONY: install demo site test soak bench lint wheel lowest pins

install: $(READY)

$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

demo: $(READY)
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && $(BIN)/rating-ledger --db "$$folder/demo.db" demo

# A lifelike invented federation with its desk, served until you press Ctrl+C.
site: $(READY)
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && trap 'exit 0' INT TERM \
		&& $(BIN)/rating-ledger --db "$$folder/site.db" demo --lifelike --mail "$$folder/month" \
			--desk --address http://127.0.0.1:$(PORT) \
		&& $(BIN)/rating-ledger --db "$$folder/site.db" serve --desk --port $(PORT) --name "Invented Chess Union" $(OPTIONS)

test: $(READY)
	$(BIN)/pytest --numprocesses auto --dist loadfile --quiet

# Every test, with more seeds and cases. It prints what the simulation and the faults reached.
soak: $(READY)
	SOAK=1 $(BIN)/pytest --capture=no --quiet

# It prints the table for docs/performance.md. elote and evalica get an environment of their own.
bench: $(READY) .venv/others/.ready
	$(BIN)/python -m compileall -q ledger cli scheduler web
	$(BIN)/python -m benchmarks --others .venv/others/bin/python $(OPTIONS)

.venv/others/.ready: benchmarks/requirements.txt
	$(PYTHON) -m venv --clear .venv/others
	.venv/others/bin/pip install --quiet --constraint requirements.txt --requirement benchmarks/requirements.txt
	touch $@

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Installs the last commit from its git URL, which goes through a wheel, and runs the demo away from the checkout.
wheel:
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && $(PYTHON) -m venv "$$folder/env" && cd "$$folder" \
		&& env/bin/pip install --quiet --constraint "$(CURDIR)/requirements.txt" "git+file://$(CURDIR)" \
		&& env/bin/rating-ledger demo > demo.txt && env/bin/rating-ledger audit verify \
		&& env/bin/python -c 'import scheduler, web.desk.app, web.public.app' && tail -n 1 demo.txt

# Runs the demo on the lowest version of each dependency that pyproject.toml allows.
lowest:
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && $(PYTHON) -m venv "$$folder/env" && cd "$$folder" \
		&& env/bin/pip install --quiet uv \
		&& env/bin/uv pip install --quiet --python env/bin/python --resolution lowest-direct \
			--requirements "$(CURDIR)/pyproject.toml" --all-extras "$(CURDIR)" \
		&& env/bin/rating-ledger demo > demo.txt && env/bin/rating-ledger audit verify \
		&& env/bin/python -c 'import scheduler.timer, web.desk.app, web.public.app' && tail -n 1 demo.txt

# Needs uv. Run it after changing the dependencies in pyproject.toml.
pins:
	uv pip compile --quiet pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.txt
