PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)

BIN := .venv/bin
NPM_BIN := node_modules/.bin
KITESURF := $(BIN)/python -m kitesurf
SUITE := $(BIN)/python -m tests.support.suite
LOCK := $(BIN)/uv pip compile --quiet --generate-hashes --no-header --no-annotate

# ARGS goes to the program that a target runs: make test ARGS="-k cookies".
ARGS ?=
IN_PARALLEL := --numprocesses 3 --dist loadfile

SUITES := $(addprefix journeys-,reports heavy servers)

.PHONY: dev setup prerequisites test test-asleep test-install test-wrangler check lint lint-workflows format lock \
	deploy-check journeys journeys-cdp journeys-asleep conformance-mcp test262 wasm-spec wpt wpt-score layout pictures \
	$(SUITES) $(SUITES:=-asleep) bench bench-memory bench-layout bench-scaling bench-tasks bench-accessibility bench-miniwob

dev: setup
	exec $(KITESURF) dev $(ARGS)

setup: .venv/installed .venv/lexbor node_modules/installed
	@$(KITESURF) build

prerequisites:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is missing. Install it, or set PYTHON." >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { echo "Python's venv module is missing. On Debian and Ubuntu, install python3-venv." >&2; exit 1; }
	@test -f "$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" || { echo "Python's headers are missing. Install python3-dev (Debian, Ubuntu) or python3-devel (Fedora)." >&2; exit 1; }
	@command -v npm >/dev/null || { echo "npm is missing. Install Node.js 20 or later, which includes it." >&2; exit 1; }

.venv/installed: requirements/dev.txt pyproject.toml | prerequisites
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -qq --disable-pip-version-check --no-compile --no-deps --requirement requirements/dev.txt
	$(BIN)/python -m pip install -qq --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@

# Tests run the parser in CPython too.
.venv/lexbor: .venv/installed $(wildcard lexbor/*.[ch]) kitesurf/build/lexbor.py requirements/lexbor.txt
	$(BIN)/python -m kitesurf.build.lexbor
	@touch $@

node_modules/installed: package-lock.json | prerequisites
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

test: setup
	$(BIN)/pytest $(IN_PARALLEL) $(ARGS)

test-asleep: setup
	KITESURF_TEST_ASLEEP=1 $(BIN)/pytest $(IN_PARALLEL) $(ARGS)

test-install: setup
	$(BIN)/pytest tests/kitesurf/installs.py $(ARGS)

test-wrangler: setup
	$(BIN)/pytest tests/kitesurf/wrangler_dev.py $(ARGS)

check: lint test

lint: setup lint-workflows
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(NPM_BIN)/biome ci
	$(BIN)/python -m browser_core.page.op_table > build/ops.d.ts
	$(NPM_BIN)/tsc --project tsconfig.json
	$(NPM_BIN)/tsc --project tsconfig.worker.json
	$(NPM_BIN)/tsc --project tsconfig.owner.json

lint-workflows:
	@PATH="$$PATH:$(CURDIR)/build/actionlint/bin"; \
	if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$(CURDIR)/build/actionlint" actionlint=1.7 || exit; \
	fi; \
	if command -v actionlint >/dev/null; then echo actionlint; actionlint .github/workflows/*.yml; \
	else echo "The workflows were not checked: that needs actionlint or micromamba."; fi

format: setup
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(NPM_BIN)/biome check --write

# The Worker's packages are locked first, so that the tests use the same versions in CPython.
lock:
	$(LOCK) requirements/worker.in --output-file requirements/worker.txt $(ARGS) \
		--python-platform wasm32-pyemscripten_2026_0 --python-version 3.14 \
		$(addprefix --no-emit-package ,cffi cryptography joserfc pycparser)
	$(LOCK) pyproject.toml requirements/dev.in --output-file requirements/dev.txt $(ARGS) \
		--universal --python-version 3.11 --constraint requirements/worker.txt

deploy-check: setup
	$(KITESURF) deploy --dry-run

journeys: setup
	$(SUITE) acceptance mcp $(ARGS)

journeys-cdp: setup
	$(SUITE) acceptance cdp $(ARGS)

journeys-asleep: setup
	$(SUITE) --asleep acceptance mcp $(ARGS)

$(SUITES): journeys-%: setup
	$(SUITE) --suite ../shared/suites/$* acceptance mcp $(ARGS)

$(SUITES:=-asleep): journeys-%-asleep: setup
	$(SUITE) --asleep --suite ../shared/suites/$* acceptance mcp $(ARGS)

conformance-mcp: setup
	$(BIN)/python -m tests.worker.conformance $(ARGS)

test262: setup
	@test -n "$(TEST262)" || { echo "Set TEST262 to a checkout of tc39/test262." >&2; exit 1; }
	$(BIN)/python -m tests.engine.test262 "$(TEST262)" $(ARGS)

wasm-spec: setup
	@test -n "$(WASM_SPEC)" || { echo "Set WASM_SPEC to a checkout of WebAssembly/spec." >&2; exit 1; }
	$(BIN)/python -m tests.engine.wasm_spec "$(WASM_SPEC)"

wpt: setup
	@test -n "$(WPT)" || { echo "Set WPT to a checkout of the Web Platform Tests." >&2; exit 1; }
	$(BIN)/python -m tests.wpt "$(WPT)" $(ARGS)

wpt-score: setup
	$(SUITE) conformance wpt "$(WPT)" $(ARGS)

layout: setup
	$(SUITE) conformance layout $(ARGS)

pictures: setup
	$(SUITE) conformance pictures $(ARGS)

bench: setup
	$(BIN)/python -m benchmarks.comparison $(ARGS)

bench-memory bench-layout bench-scaling bench-tasks bench-accessibility bench-miniwob: bench-%: setup
	$(BIN)/python -m benchmarks.$* $(ARGS)
