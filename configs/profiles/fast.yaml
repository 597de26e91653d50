# The default stages, with the model that loads quickest in the first.
# These stages were chosen by hand, and not by "pipscp tune".
version: 1
cpsat:
  num_workers: 1
model: boolean
pips:
  stages:
    - budget: 0.002
      cpsat: {cp_model_presolve: false, use_implied_bounds: false, auto_detect_greater_than_at_least_one_of: false}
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
  stages:
    - budget: 0.0001
      cpsat: {initial_polarity: POLARITY_TRUE, use_phase_saving: false}
    - budget: 0.002
      model: regional
      cpsat:
        preferred_variable_order: IN_REVERSE_ORDER
        restart_algorithms: [LUBY_RESTART]
        variable_activity_decay: 0.95
    - budget: 0.0005
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false}
