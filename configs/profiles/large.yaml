# Made by: pipscp tune build/tuning/large --config scripts/tuning/large.yaml --budget 4m --time-limit 20s --set cpsat.num_workers=1 -o configs/profiles/large.yaml
# on 2026-12-25, with pipscp 1.1.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 171 candidates raced on 47 puzzles, with 23 more held out.
# Held out, the start:  mean 192 ms, worst 1.99 s, 0 of 115 runs undecided.
# Held out, the winner: mean 24.4 ms, worst 101 ms, 0 of 115 runs undecided.
# On 23 held-out puzzles, the speed-up in PAR-2 time is 7.86 (95% interval: 5.32 to 11.0).
# The changes, and how many times as long the raced puzzles take without each:
#   cpsat.initial_polarity: POLARITY_TRUE, was POLARITY_FALSE (2.14)
#   model: boolean, was element (over 2.00)
#   cpsat.use_phase_saving: false, was true (1.59)
#   cpsat.restart_period: 15, was 50 (1.20)
#
# pips: 31 candidates raced on 51 puzzles, with 25 more held out.
# Held out, the start:  mean 133 ms, worst 482 ms, 0 of 72 runs undecided.
# Held out, the winner: mean 136 ms, worst 727 ms, 0 of 72 runs undecided.
# On 25 held-out puzzles, the speed-up in PAR-2 time is 0.975 (95% interval: 0.728 to 1.40).
# That shows no gain, so the settings are kept as they were.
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
    restart_period: 15
    search_branching: AUTOMATIC_SEARCH
    symmetry_level: 0
    use_erwa_heuristic: false
    use_phase_saving: false
    use_sat_inprocessing: false
  model: boolean
  redundant: true
pips:
  stages:
    - budget: 0.001
      cpsat.cp_model_presolve: false
      model: boolean
    - budget: 0.005
      cpsat.cp_model_presolve: false
    - budget: 0.03
      cpsat.add_lp_constraints_lazily: false
      cpsat.cp_model_presolve: false
      cpsat.cut_level: 0
      cpsat.linearization_level: 2
      cpsat.root_lp_iterations: 100000
      model: regional
    - budget: 0.05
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
      cpsat.cut_level: 0
      cpsat.linearization_level: 2
      cpsat.root_lp_iterations: 100000
      model: regional
