# Where the tuning of "infeasible" starts: the default stages without the first, which seldom refutes a hard puzzle.
pips:
  stages:
    - budget: 0.03
      model: regional
      cpsat:
        cp_model_presolve: false
        linearization_level: 2
        add_lp_constraints_lazily: false
        cut_level: 0
        root_lp_iterations: 100000
    - budget: 0.05
      model: regional
      cpsat: {linearization_level: 1}
    - budget: 0.12
      model: regional
      cpsat: {cp_model_presolve: false}
    - budget: 0.06
      model: boolean
      cpsat: {cp_model_presolve: false}
    - budget: 0.06
      model: regional
      cpsat: {linearization_level: 2, add_lp_constraints_lazily: false, cut_level: 0, root_lp_iterations: 100000}
