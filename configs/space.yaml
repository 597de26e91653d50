# What "pipscp tune" searches. Give a file of your own with --space.
#
# A key is any setting. Its values are a list or, for a number, a range such as {min: 1, max: 1000, log: true}.
# With "when", it is varied only while a key above it has one of those values.
# CP-SAT's values are for the first stage. A key that a flag or --set names is held fixed. More workers
# than cores are left out, and so are the keys that the engine or the kind of puzzle does not use.
version: 1
space:
  - key: model
    values: [element, boolean, regional]
  - key: redundant
    values: [true, false]
  - key: cpsat.num_workers
    values: [1, 2, 4, 8]

  - key: cpsat.cp_model_presolve
    values: [true, false]
  - key: cpsat.max_presolve_iterations
    values: [1, 3]
    when: {key: cpsat.cp_model_presolve, is: [true]}
  - key: cpsat.cp_model_use_sat_presolve
    values: [true, false]
    when: {key: cpsat.cp_model_presolve, is: [true]}
  - key: cpsat.presolve_inclusion_work_limit
    values: [0, 100000000]
    when: {key: cpsat.cp_model_presolve, is: [true]}
  - key: cpsat.find_big_linear_overlap
    values: [true, false]
    when: {key: cpsat.cp_model_presolve, is: [true]}

  - key: cpsat.cp_model_probing_level
    values: [0, 1, 2]
  - key: cpsat.symmetry_level
    values: [0, 1, 2]
  - key: cpsat.linearization_level
    values: [0, 1, 2]
  - key: cpsat.add_lp_constraints_lazily
    values: [true, false]
    when: {key: cpsat.linearization_level, is: [1, 2]}
  - key: cpsat.cut_level
    values: [0, 1]
    when: {key: cpsat.linearization_level, is: [1, 2]}
  - key: cpsat.use_sat_inprocessing
    values: [true, false]

  - key: cpsat.search_branching
    values: [AUTOMATIC_SEARCH, PORTFOLIO_SEARCH, PORTFOLIO_WITH_QUICK_RESTART_SEARCH]
  - key: cpsat.initial_polarity
    values: [POLARITY_FALSE, POLARITY_TRUE]
  - key: cpsat.preferred_variable_order
    values: [IN_ORDER, IN_REVERSE_ORDER, IN_RANDOM_ORDER]
  - key: cpsat.use_phase_saving
    values: [true, false]
  - key: cpsat.use_erwa_heuristic
    values: [true, false]
  - key: cpsat.default_restart_algorithms
    values: ["LUBY_RESTART,LBD_MOVING_AVERAGE_RESTART,DL_MOVING_AVERAGE_RESTART", LUBY_RESTART, LBD_MOVING_AVERAGE_RESTART]
  - key: cpsat.restart_period
    values: [15, 50, 200]

  - key: search.ordering
    values: [true, false]
  - key: search.propagation
    values: [true, false]
  - key: search.supply
    values: [true, false]
  - key: search.totals
    values: [true, false]
  - key: search.tiling
    values: [true, false]
  - key: search.restarts
    values: [true, false]
  - key: search.learning
    values: [true, false]
  - key: search.lp
    values: [true, false]
