# Made by: pipscp tune build/tuning/fast --budget 3m --set cpsat.num_workers=1 -o configs/profiles/fast.yaml
# on 2026-12-25, with pipscp 1.0.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 351 candidates raced on 120 puzzles, with 60 more held out.
# On 60 held-out puzzles, the speed-up in PAR-2 time is 2.48 (95% interval: 2.04 to 3.06).
# The changes, and how many times as long the raced puzzles take without each:
#   model: boolean, was element (1.95)
#   cpsat.use_sat_inprocessing: false, was true (1.17)
#
# pips: 831 candidates raced on 134 puzzles, with 66 more held out.
# On 66 held-out puzzles, the speed-up in PAR-2 time is 7.03 (95% interval: 6.20 to 7.95).
# The changes, and how many times as long the raced puzzles take without each:
#   cpsat.cp_model_presolve: false, was true (2.29)
#   model: boolean, was element (over 2.00)
#   cpsat.use_sat_inprocessing: false, was true (1.65)
#   cpsat.use_phase_saving: false, was true (1.27)
#   cpsat.initial_polarity: POLARITY_TRUE, was POLARITY_FALSE (1.22)
#   cpsat.restart_period: 200, was 50 (1.04)
version: 1
cpsat:
  num_workers: 1
magnets:
  cpsat:
    cp_model_presolve: false
    cp_model_probing_level: 0
    default_restart_algorithms: LUBY_RESTART,LBD_MOVING_AVERAGE_RESTART,DL_MOVING_AVERAGE_RESTART
    initial_polarity: POLARITY_FALSE
    linearization_level: 0
    num_workers: 1
    preferred_variable_order: IN_ORDER
    restart_period: 50
    search_branching: AUTOMATIC_SEARCH
    symmetry_level: 0
    use_erwa_heuristic: false
    use_phase_saving: true
    use_sat_inprocessing: false
  model: boolean
  redundant: true
pips:
  cpsat:
    cp_model_presolve: false
    cp_model_probing_level: 0
    default_restart_algorithms: LUBY_RESTART,LBD_MOVING_AVERAGE_RESTART,DL_MOVING_AVERAGE_RESTART
    initial_polarity: POLARITY_TRUE
    linearization_level: 0
    num_workers: 1
    preferred_variable_order: IN_ORDER
    restart_period: 200
    search_branching: AUTOMATIC_SEARCH
    symmetry_level: 0
    use_erwa_heuristic: false
    use_phase_saving: false
    use_sat_inprocessing: false
  model: boolean
  redundant: true
