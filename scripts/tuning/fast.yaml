# Where the tuning of "fast" starts: the default stages, with the model that loads quickest in the first.
pips:
  model: boolean
  stages:
    - budget: 0.005
      cpsat: {cp_model_presolve: false, use_implied_bounds: false, auto_detect_greater_than_at_least_one_of: false}
    - budget: 0.04
      model: regional
    - budget: 0.08
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false, root_lp_iterations: 100000}
magnets:
  model: boolean
  cpsat: {initial_polarity: POLARITY_TRUE, use_phase_saving: false}
  stages:
    - budget: 0.0003
    - budget: 0.003
      model: regional
      cpsat: {variable_activity_decay: 0.95}
    - budget: 0.002
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false}
