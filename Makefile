# Every target sets up what it needs in .venv. `make help` lists them.

PYTHON ?= python3
VENV ?= .venv
BENCH_VENV ?= .venv-bench
BIN := $(VENV)/bin
NODE_BIN := $(VENV)/node/node_modules/.bin
PIP := -m pip install -qq --disable-pip-version-check

CORE := $(wildcard evaluator/core/*/*.c)
HEADERS := $(wildcard evaluator/core/*.h evaluator/core/*/*.h evaluator/pokerodds/include/*.h)
OBJECTS := $(CORE:evaluator/core/%.c=build/objects/%.o)
WARNINGS := -std=c11 -O3 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wframe-larger-than=140000 -Werror

.PHONY: help demo ui test test-slow lint lint-page site site-serve test-site check-wasm tables check-tables preflop omaha-order bench sanitize fuzz check-wheel check-plain check-arm check-windows picture clean

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.* ## \(.*\)/\1|\2/p' Makefile | awk -F'|' '{printf "%-14s%s\n", $$1, $$2}'

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.built: pyproject.toml setup.py $(CORE) $(HEADERS) | $(BIN)/python
	$(BIN)/python $(PIP) --editable .
	@touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/python
	$(BIN)/python $(PIP) --editable '.[dev]'
	@touch $@ $(VENV)/.built

$(VENV)/.ui: pyproject.toml | $(BIN)/python
	$(BIN)/python $(PIP) --editable '.[ui]'
	@touch $@ $(VENV)/.built

# Where the tools are wanted, their install comes first and builds the core too.
READY := $(VENV)/.ready

$(READY): pyproject.toml setup.py $(CORE) $(HEADERS) | $(VENV)/.tools
	@$(MAKE) --silent $(VENV)/.built
	@touch $@

demo: $(VENV)/.built ## install, and answer one question
	$(BIN)/pokerodds odds AhKh --board Kd9h4h2c7s --opponents 9

ui: $(VENV)/.ui $(VENV)/.built ## install, and open the page
	$(BIN)/pokerodds ui

# Each core has a worker already, and NumPy's own threads would only spin beside them.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q -n auto --dist worksteal

test: $(READY) ## run the tests, but for a few long ones
	$(PYTEST) -m "not slow"

test-slow: $(READY) ## run those long ones
	$(PYTEST) -m slow

test-site: $(READY) site ## run the page's tests on the page that needs no server
	POKERODDS_SITE=site $(PYTEST) -m "not slow" tests/page

lint: $(READY) $(OBJECTS) ## ruff, mypy, import-linter, and the C compiler with warnings as errors
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache
	! grep -rE '#include "[a-z]+/' evaluator/core --exclude-dir=binding | grep -v '#include "kernels/'

build/objects/%.o: evaluator/core/%.c $(HEADERS) Makefile | $(BIN)/python
	@mkdir -p $(@D)
	@$(CC) $(WARNINGS) -ffp-contract=off -DPy_LIMITED_API=0x030B0000 -Ievaluator/core -Ievaluator/pokerodds/include \
	  -isystem "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')" -c $< -o $@

$(NODE_BIN)/tsc: Makefile
	npm install --silent --no-save --prefix $(VENV)/node typescript@7.1.2 @biomejs/biome@2.6.12
	@touch $@

lint-page: $(NODE_BIN)/tsc ## tsc and Biome on the page's scripts; needs Node
	$(NODE_BIN)/tsc --checkJs --project cli/page
	cd cli/page && $(abspath $(NODE_BIN))/biome ci --error-on-warnings

site: $(VENV)/.built ## build the page that needs no server, in site/; needs clang, lld, wasi-libc and npm
	$(BIN)/python -m sitegen

site-serve: site ## build that page, and serve it on this computer
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory site 8753

tables: $(VENV)/.built ## rebuild the ranking tables in data/
	$(BIN)/python -m tablegen rankings

check-tables: $(VENV)/.built ## check that a rebuild equals the files in data/
	$(BIN)/python -m tablegen rankings --check

preflop: $(if $(DASK),$(READY),$(VENV)/.built) ## rebuild the preflop tables; DASK=address uses a cluster
	$(BIN)/python -m tablegen preflop $(if $(DASK),--dask $(DASK))

omaha-order: $(if $(DASK),$(READY),$(VENV)/.built) ## rebuild the order of Omaha hands; takes DASK too
	$(BIN)/python -m tablegen omaha-order $(if $(DASK),--dask $(DASK))

$(BENCH_VENV)/.peers: bench/requirements.txt
	$(PYTHON) -m venv $(BENCH_VENV)
	$(BENCH_VENV)/bin/python $(PIP) -r $<
	@touch $@

RELEASE := be9a076

$(BENCH_VENV)/release: Makefile | $(BENCH_VENV)/.peers
	rm -rf $@
	$(BENCH_VENV)/bin/python $(PIP) --no-deps --target $@ "git+file://$(CURDIR)@$(RELEASE)"

bench: $(BENCH_VENV)/.peers $(BENCH_VENV)/release ## time pokerodds beside its peers; ONLY=word picks rows
	$(BENCH_VENV)/bin/python $(PIP) '.[ui]'
	$(BENCH_VENV)/bin/python -m bench $(ONLY)

sanitize: $(READY) ## run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	CC="$(CC)" tests/tools/sanitize.sh $(BIN)/python

fuzz: $(READY) ## try the parsers on many more inputs than the tests do; EXAMPLES=n for each
	POKERODDS_FUZZ=$(or $(EXAMPLES),20000) $(BIN)/python -m pytest -q tests/test_fuzz.py

check-wheel: $(READY) ## build wheels, and use each on every Python found; or PYTHONS="..."
	tests/tools/check_wheel.sh $(BIN)/python $(PYTHONS)

check-arm: $(READY) $(OBJECTS) ## compare the core on 64-bit Arm; needs gcc-aarch64-linux-gnu and qemu-user
	CC="$(CC)" tests/tools/check_bits.sh $(BIN)/python arm

check-plain: $(READY) $(OBJECTS) ## compare the core as plain C11, with no compiler's extensions
	CC="$(CC)" tests/tools/check_bits.sh $(BIN)/python plain

check-wasm: $(READY) $(OBJECTS) site ## compare the site's core, under Node
	CC="$(CC)" tests/tools/check_bits.sh $(BIN)/python wasm

check-windows: $(READY) $(OBJECTS) ## cross-build for Windows, and test under Wine; the script lists its needs
	CC="$(CC)" tests/tools/check_windows.sh $(BIN)/python

picture: $(READY) ## retake the README's picture; needs Chromium
	$(BIN)/python tests/tools/picture.py docs/calculator.png

clean: ## remove what the other targets made, except the tables
	rm -rf $(VENV) $(BENCH_VENV) build dist site *.egg-info evaluator/*.egg-info evaluator/pokerodds/*.so
