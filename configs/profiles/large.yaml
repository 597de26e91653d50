# Made by: pipscp tune build/tuning/large --budget 7m --set cpsat.num_workers=1 -o configs/profiles/large.yaml
# on 2026-12-25, with pipscp 1.0.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 411 candidates raced on 47 puzzles, with 23 more held out.
# On 23 held-out puzzles, the speed-up in PAR-2 time is 7.91 (95% interval: 5.81 to 10.2).
# The changes, and how many times as long the raced puzzles take without each:
#   model: boolean, was element (over 2.00)
#   cpsat.use_phase_saving: false, was true (1.90)
#   cpsat.initial_polarity: POLARITY_TRUE, was POLARITY_FALSE (1.70)
#   cpsat.use_sat_inprocessing: false, was true (1.33)
#   cpsat.preferred_variable_order: IN_REVERSE_ORDER, was IN_ORDER (1.19)
#
# pips: 161 candidates raced on 56 puzzles, with 28 more held out.
# On 28 held-out puzzles, the speed-up in PAR-2 time is 12.1 (95% interval: 8.56 to 17.1).
# The changes, and how many times as long the raced puzzles take without each:
#   model: boolean, was element (2.61)
#   cpsat.cp_model_presolve: false, was true (2.43)
#   cpsat.use_sat_inprocessing: false, was true (over 2.00)
#   cpsat.default_restart_algorithms: LUBY_RESTART, was LUBY_RESTART,LBD_MOVING_AVERAGE_RESTART,DL_MOVING_AVERAGE_RESTART (1.27)
#   cpsat.preferred_variable_order: IN_REVERSE_ORDER, was IN_ORDER (1.25)
#   cpsat.initial_polarity: POLARITY_TRUE, was POLARITY_FALSE (1.22)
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
    preferred_variable_order: IN_REVERSE_ORDER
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
    default_restart_algorithms: LUBY_RESTART
    initial_polarity: POLARITY_TRUE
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
