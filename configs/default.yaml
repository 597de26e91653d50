# The default settings. A file of your own, given with --config, needs only the keys
# that it changes. docs/settings.md explains them all; "pipscp config" shows their values.
version: 1

engine: cpsat      # cpsat, search or portfolio
model: element     # element, boolean or regional
redundant: true    # constraints that follow from the others; turn off for ablation
time_limit: 5s     # for each puzzle, model building included; 0 for none
work_limit: 0      # in seconds of deterministic work; 0 for none. It lifts the default time limit
memory_limit: 4GB  # for each model, count cache, batch worker and outside program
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
  learning: true     # Pips: when backtracking keeps failing, share the time with clause learning
  lp: true           # Pips: and add constraints up, by a linear relaxation
  flux: true         # Magnets: aim the walk at the poles that cross each border between lines
  annealing: true    # Magnets: on a large board, cool the walk during each try

# Any field of OR-Tools' SatParameters. One worker makes runs repeatable.
cpsat:
  num_workers: 1
  use_sat_inprocessing: false

# Runs of CP-SAT that take turns, each with a budget of deterministic time and its own changes to the
# keys above. A key that you name holds in every stage. With no stages there is one plain run.
stages: []

# A section for one kind of puzzle overrides the keys above.
pips:
  cpsat:
    max_presolve_iterations: 1
    preferred_variable_order: IN_REVERSE_ORDER  # in order, loose boards have heavy tails
    cp_model_probing_level: 0
    symmetry_level: 0
    linearization_level: 0
  stages:
    # Clause learning alone decides the puzzles that people set.
    - budget: 0.005
      cpsat: {cp_model_presolve: false}
    # Tight puzzles need constraints added up, so this solves the whole linear relaxation at each node.
    - budget: 0.03
      model: regional
      cpsat:
        cp_model_presolve: false
        linearization_level: 2
        add_lp_constraints_lazily: false
        cut_level: 0
        root_lp_iterations: 100000
    # Some need those sums rounded, which presolve and cuts do.
    - budget: 0.05
      model: regional
      cpsat: {linearization_level: 1}
    # With many all-equal regions the relaxation says little, and only slows the learning down.
    - budget: 0.12
      model: regional
      cpsat: {cp_model_presolve: false}
    # With many small regions, learning does better on cells than on regions.
    - budget: 0.06
      model: boolean
      cpsat: {cp_model_presolve: false}
    # The second again, after presolve.
    - budget: 0.06
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false, cut_level: 0, root_lp_iterations: 100000}

magnets:
  cpsat:
    cp_model_presolve: false
    cp_model_probing_level: 0
    symmetry_level: 0
    linearization_level: 0
