# Plugs the example into "pipscp compare". Build it first:
#   go build -o backtrack ./examples/backtrack
version: 1
solvers:
  - name: backtrack
    command: ./backtrack
    kinds: [pips]
