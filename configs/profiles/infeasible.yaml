# The default stages without the first, which seldom refutes a hard puzzle.
# These stages were chosen by hand, and not by "pipscp tune".
version: 1
cpsat:
  num_workers: 1
pips:
  stages:
    - budget: 0.04
      model: regional
      cpsat: {preferred_variable_order: IN_ORDER, restart_algorithms: [LUBY_RESTART]}
    - budget: 0.1
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false, root_lp_iterations: 100000}
    - budget: 0.15
      model: regional
    - budget: 0.55
      model: regional
      cpsat: {preferred_variable_order: IN_ORDER, also_bump_variables_in_conflict_reasons: true}
magnets:
  model: regional
  stages:
    - budget: 0.002
      cpsat:
        preferred_variable_order: IN_REVERSE_ORDER
        restart_algorithms: [LUBY_RESTART]
        variable_activity_decay: 0.95
    - budget: 0.0005
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false}
