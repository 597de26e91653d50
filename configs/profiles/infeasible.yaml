# Made by: pipscp tune build/tuning/infeasible --budget 3m --set cpsat.num_workers=1 -o configs/profiles/infeasible.yaml
# on 2026-12-25, with pipscp 1.0.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 431 candidates raced on 67 puzzles, with 33 more held out.
# On 33 held-out puzzles, the speed-up in PAR-2 time is 2.44 (95% interval: 2.18 to 2.83).
# The changes, and how many times as long the raced puzzles take without each:
#   model: boolean, was element (2.02)
#   cpsat.use_sat_inprocessing: false, was true (1.31)
#
# pips: 461 candidates raced on 74 puzzles, with 36 more held out.
# On 36 held-out puzzles, the speed-up in PAR-2 time is 6.14 (95% interval: 4.27 to 8.62).
# The changes, and how many times as long the raced puzzles take without each:
#   cpsat.use_sat_inprocessing: false, was true (2.11)
#   model: boolean, was element (over 2.00)
#   cpsat.initial_polarity: POLARITY_TRUE, was POLARITY_FALSE (1.93)
#   cpsat.cp_model_presolve: false, was true (1.70)
#   cpsat.preferred_variable_order: IN_REVERSE_ORDER, was IN_ORDER (1.32)
#   cpsat.use_phase_saving: false, was true (1.13)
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
    preferred_variable_order: IN_REVERSE_ORDER
    restart_period: 50
    search_branching: AUTOMATIC_SEARCH
    symmetry_level: 0
    use_erwa_heuristic: false
    use_phase_saving: false
    use_sat_inprocessing: false
  model: boolean
  redundant: true
