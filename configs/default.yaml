# The default settings. A file of your own, given with --config, needs only the keys
# that it changes. docs/settings.md explains them all; "pipscp config" shows their values.
version: 1

engine: cpsat      # cpsat, search or portfolio
model: element     # element or boolean
redundant: true    # constraints that follow from the others; turn off for ablation
time_limit: 5s     # for each puzzle, model building included; 0 for none
memory_limit: 4GB  # for each model, count cache and batch worker
seed: 1

ortools:
  library: ""      # your own libortools 9.15, in place of the installed one
  install: true    # download OR-Tools when it is first needed

# Other people's programs, for "pipscp compare --solver NAME". An entry is like
# {name: mine, command: "python3 mine.py", kinds: [pips]}; docs/comparing.md has the protocol.
solvers: []

# The techniques of the custom search. Turn them off for ablation; with none it is plain backtracking.
search:
  ordering: true     # branch where the choices are fewest and the failures most
  propagation: true  # let each region or clue prune its open cells
  supply: true       # Pips: bound the regions by the halves left in the box
  totals: true       # set the targets or clues against the total of the board
  tiling: true       # Pips: give up when the open cells cannot be tiled
  restarts: true     # begin anew after a growing number of failures
  walk: true         # Magnets: run a local search between restarts
  cache: true        # in counting, remember equal sub-problems

# Any field of OR-Tools' SatParameters. One worker makes runs repeatable.
cpsat:
  num_workers: 1
  use_sat_inprocessing: false

# A section for one kind of puzzle overrides the keys above.
pips:
  cpsat:
    max_presolve_iterations: 1
    preferred_variable_order: IN_REVERSE_ORDER  # in order, loose boards have heavy tails
    cp_model_probing_level: 0
    symmetry_level: 0
    linearization_level: 0

magnets:
  cpsat:
    cp_model_presolve: false
    cp_model_probing_level: 0
    symmetry_level: 0
    linearization_level: 0
