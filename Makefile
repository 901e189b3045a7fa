# `make demo` and `make test` each set up .venv by themselves.
PYTHON ?= python3
BIN := .venv/bin
ROBOTS := $(basename $(notdir $(wildcard config/robots/*.yaml)))
# Public data for the benchmarks: see docs/performance.md. Those that lack theirs say so.
DATA ?= data

.PHONY: demo test lint policies benchmarks reference clean $(ROBOTS:%=policies-%)

demo: .venv/.ros
	$(BIN)/reactive-nav demo

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadgroup

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

policies: $(ROBOTS:%=policies-%)

$(ROBOTS:%=policies-%): policies-%: .venv/.ros
	$(BIN)/reactive-nav bundle --robot $* --seed 0 --out config/policies/$*

benchmarks: .venv/.dev
	$(BIN)/python -m benchmarks --data $(DATA)

reference: .venv/.ros
	$(BIN)/python docs/reference.py

clean:
	rm -rf .venv build demo reproduction *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

EXTRAS_ros := ros
EXTRAS_test := ros,test
EXTRAS_dev := ros,test,dev
# The pins were resolved for Python 3.11. Other versions take what pip finds.
PINS = $(shell $(BIN)/python -c 'import sys; print("-c constraints.txt" * (sys.version_info[:2] == (3, 11)))')

.venv/.ros .venv/.test .venv/.dev: .venv/.%: setup.py constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet $(PINS) --editable ".[$(EXTRAS_$*)]"
	touch $@
