# Made by: pipscp tune puzzles --budget 6s -o tuned.yaml
version: 1
pips:
  cpsat:
    cp_model_presolve: false
    cp_model_probing_level: 0
    default_restart_algorithms: LUBY_RESTART,LBD_MOVING_AVERAGE_RESTART,DL_MOVING_AVERAGE_RESTART
    initial_polarity: POLARITY_FALSE
    linearization_level: 0
    num_workers: 1
    preferred_variable_order: IN_REVERSE_ORDER
    restart_period: 50
    search_branching: AUTOMATIC_SEARCH
    symmetry_level: 0
    use_erwa_heuristic: false
    use_phase_saving: true
    use_sat_inprocessing: false
  model: regional
  redundant: true
  stages:
    - budget: 0.002
      cpsat.auto_detect_greater_than_at_least_one_of: false
      cpsat.use_implied_bounds: false
    - budget: 0.04
      cpsat.cp_model_presolve: true
      cpsat.preferred_variable_order: IN_ORDER
      cpsat.restart_algorithms:
        - LUBY_RESTART
      model: regional
    - budget: 0.1
      cpsat.add_lp_constraints_lazily: false
      cpsat.cp_model_presolve: true
      cpsat.linearization_level: 2
      cpsat.root_lp_iterations: 100000
      model: regional
    - budget: 0.15
      cpsat.cp_model_presolve: true
      model: regional
    - budget: 0.55
      cpsat.also_bump_variables_in_conflict_reasons: true
      cpsat.cp_model_presolve: true
      cpsat.preferred_variable_order: IN_ORDER
      model: regional
tuned:
  pips: |
    Made by: pipscp tune puzzles --budget 6s -o tuned.yaml
    on 2026-12-31, with pipscp 1.3.0 and OR-Tools 9.15.6755 on AMD EPYC.
    pips: 21 candidates raced on 20 puzzles, with 10 more held out.
    Held out, the start:  mean 15.6 ms, worst 29.3 ms, 0 of 42 runs undecided.
    Held out, the winner: mean 6.64 ms, worst 16.8 ms, 0 of 42 runs undecided.
    On 10 held-out puzzles, the speed-up in PAR-2 time is 2.35 (95% interval: 1.80 to 3.36).
    The changes, and how many times as long the raced puzzles take without each:
      model: regional, was element (2.96)
    Warning: nothing here is hard: the start took under 0.1 s on each of the 23 puzzles that it ran.
      Add some from "pipscp generate pips --want hard --against cpsat".
    Warning: nothing here is known to be impossible: all 30 puzzles that were decided have a solution.
      Add some from "pipscp generate pips --want any".
    Warning: no time was left to try the winner on tight puzzles.
