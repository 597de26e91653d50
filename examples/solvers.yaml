# Plugs the example into "pipscp compare". Build it first:
#   go build -o backtrack ./examples/backtrack
version: 1
solvers:
  - name: backtrack
    command: ./backtrack
    kinds: [pips]
  - name: backtrack-lines
    command: ./backtrack -lines
    protocol: lines
    kinds: [pips]
  - name: search-lines  # go build ./examples/search-lines
    command: ./search-lines
    protocol: lines
  - name: python  # pip install ortools
    command: python3 examples/cpsat_model.py
    protocol: lines
    kinds: [pips]
