# The default settings. A file of your own, given with --config, needs only the keys
# that it changes. docs/settings.md explains them all; "pipscp config" shows their values.
version: 1

engine: cpsat      # cpsat, search or portfolio
model: element     # element, boolean or regional
redundant: true    # constraints that follow from the others; off leaves them all out of CP-SAT's models
omit: none         # families of those to leave out of every model, such as [parity, totals]
extension: none    # a function of your own that adds to the model; see docs/library.md
time_limit: 5s     # for each puzzle, model building included; 0 for none
work_limit: 0      # in seconds of deterministic work; 0 for none. It lifts the default time limit
memory_limit: 4GB  # for each model, count cache, batch worker and outside program
seed: 1

ortools:
  library: ""      # your own libortools 9.15, in place of the installed one
  install: true    # download OR-Tools when it is first needed

# Other people's programs, for --solver NAME in batch, tune and compare. An entry is like
# {name: mine, command: "python3 mine.py", kinds: [pips]}; docs/protocols.md has the protocol.
solvers: []
program: ""        # the one that batch and tune run in place of the engine; a section "parameters" sets its own

# The techniques of the custom search. Turn them off for ablation; with none it is plain backtracking.
search:
  ordering: true     # branch where the choices are fewest and the failures most
  propagation: true  # let each region or clue prune its open cells
  supply: true       # Pips: bound the regions by the halves left in the box
  totals: true       # set the targets or clues against the total of the board
  tiling: true       # Pips: give up when the open cells cannot be tiled
  restarts: true     # begin anew after a growing number of failures
  cache: true        # in counting, remember equal sub-problems
  learning: true     # when backtracking keeps failing, share the time with clause learning
  lp: true           # and add constraints up, by a linear relaxation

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
    # Clause learning alone decides the puzzles that people set. On large ones, preparing for more costs most.
    - budget: 0.002
      cpsat: {cp_model_presolve: false, use_implied_bounds: false, auto_detect_greater_than_at_least_one_of: false}
    # On a tight board it does better on regions, whose sums share the slack in the total.
    - budget: 0.04
      model: regional
      cpsat: {preferred_variable_order: IN_ORDER, restart_algorithms: [LUBY_RESTART]}
    # Some need constraints added up and rounded, which the linear relaxation and its cuts do.
    - budget: 0.1
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false, root_lp_iterations: 100000}
    # A new seed hardly changes the search, but another order does, and a rare solution is often found by luck.
    - budget: 0.15
      model: regional
    # The rest need one long run, since each turn forgets what the last one learnt.
    - budget: 0.55
      model: regional
      cpsat: {preferred_variable_order: IN_ORDER, also_bump_variables_in_conflict_reasons: true}

magnets:
  cpsat:
    cp_model_presolve: false
    cp_model_probing_level: 0
    symmetry_level: 0
    linearization_level: 0
  stages:
    # Clause learning alone decides the puzzles that people set.
    - budget: 0.0001
    # On a tight board it does better with an integer for each missing clue, on which the parity law is stated.
    - budget: 0.002
      model: regional
      cpsat:
        preferred_variable_order: IN_REVERSE_ORDER
        restart_algorithms: [LUBY_RESTART]
        variable_activity_decay: 0.95
    # A few need constraints added up and rounded.
    - budget: 0.0005
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false}
