# Made by: pipscp tune build/tuning/fast --budget 3m --time-limit 20s --set cpsat.num_workers=1 -o configs/profiles/fast.yaml
# on 2026-12-25, with pipscp 1.1.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 321 candidates raced on 120 puzzles, with 60 more held out.
# Held out, the start:  mean 14.3 ms, worst 138 ms, 0 of 300 runs undecided.
# Held out, the winner: mean 6.41 ms, worst 45.5 ms, 0 of 300 runs undecided.
# On 60 held-out puzzles, the speed-up in PAR-2 time is 2.23 (95% interval: 1.88 to 2.63).
# The changes, and how many times as long the raced puzzles take without each:
#   model: boolean, was element (1.85)
#   cpsat.initial_polarity: POLARITY_TRUE, was POLARITY_FALSE (1.24)
#   cpsat.use_phase_saving: false, was true (1.19)
#
# pips: 581 candidates raced on 190 puzzles, with 94 more held out.
# Held out, the start:  mean 11.2 ms, worst 252 ms, 0 of 470 runs undecided.
# Held out, the winner: mean 4.56 ms, worst 229 ms, 0 of 470 runs undecided.
# Generated tight puzzles, the start:  mean 80.3 ms, worst 343 ms, 0 of 12 runs undecided.
# Generated tight puzzles, the winner: mean 49.2 ms, worst 264 ms, 0 of 12 runs undecided.
# On 94 held-out puzzles, the speed-up in PAR-2 time is 2.46 (95% interval: 1.91 to 3.20).
# The changes, and how many times as long the raced puzzles take without each:
#   model: boolean, was element (3.17)
version: 1
cpsat:
  num_workers: 1
magnets:
  cpsat:
    cp_model_presolve: false
    cp_model_probing_level: 0
    default_restart_algorithms: LUBY_RESTART,LBD_MOVING_AVERAGE_RESTART,DL_MOVING_AVERAGE_RESTART
    initial_polarity: POLARITY_TRUE
    linearization_level: 0
    num_workers: 1
    preferred_variable_order: IN_ORDER
    restart_period: 50
    search_branching: AUTOMATIC_SEARCH
    symmetry_level: 0
    use_erwa_heuristic: false
    use_phase_saving: false
    use_sat_inprocessing: false
  model: boolean
  redundant: true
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
  model: boolean
  redundant: true
  stages:
    - budget: 0.005
    - budget: 0.03
      cpsat.add_lp_constraints_lazily: false
      cpsat.cp_model_presolve: false
      cpsat.cut_level: 0
      cpsat.linearization_level: 2
      cpsat.root_lp_iterations: 100000
      model: regional
    - budget: 0.05
      cpsat.cp_model_presolve: true
      cpsat.linearization_level: 1
      model: regional
    - budget: 0.12
      cpsat.cp_model_presolve: false
      model: regional
    - budget: 0.06 # this stage of the defaults took no part in the tuning
      cpsat.cp_model_presolve: false
      model: boolean
    - budget: 0.06
      cpsat.add_lp_constraints_lazily: false
      cpsat.cp_model_presolve: true
      cpsat.cut_level: 0
      cpsat.linearization_level: 2
      cpsat.root_lp_iterations: 100000
      model: regional
