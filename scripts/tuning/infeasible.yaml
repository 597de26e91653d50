# Where the tuning of "infeasible" starts: the default stages without the first, which seldom refutes a hard puzzle.
pips:
  stages:
    - budget: 0.04
      model: regional
    - budget: 0.08
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false, root_lp_iterations: 100000}
magnets:
  model: regional
  cpsat: {initial_polarity: POLARITY_TRUE, use_phase_saving: false}
  stages:
    - budget: 0.003
      cpsat: {variable_activity_decay: 0.95}
    - budget: 0.002
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false}
