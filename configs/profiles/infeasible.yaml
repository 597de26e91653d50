# Made by: pipscp tune build/tuning/infeasible --config scripts/tuning/infeasible.yaml --budget 3m --time-limit 20s --set cpsat.num_workers=1 -o configs/profiles/infeasible.yaml
# on 2026-12-25, with pipscp 1.1.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 251 candidates raced on 67 puzzles, with 33 more held out.
# Held out, the start:  mean 17.4 ms, worst 92.2 ms, 0 of 165 runs undecided.
# Held out, the winner: mean 8.52 ms, worst 50.9 ms, 0 of 165 runs undecided.
# On 33 held-out puzzles, the speed-up in PAR-2 time is 2.04 (95% interval: 1.90 to 2.22).
# The changes, and how many times as long the raced puzzles take without each:
#   model: regional, was element (2.14)
#   cpsat.initial_polarity: POLARITY_TRUE, was POLARITY_FALSE (1.15)
#   cpsat.symmetry_level: 1, was 0 (1.08)
#   cpsat.use_phase_saving: false, was true (1.05)
# Warning: nothing here is hard: the start took under 0.1 s on each of the 45 puzzles that it ran.
#   Add some from "pipscp generate magnets --want hard --against cpsat".
#
# pips: 81 candidates raced on 74 puzzles, with 36 more held out.
# Held out, the start:  mean 41.5 ms, worst 708 ms, 0 of 180 runs undecided.
# Held out, the winner: mean 28.7 ms, worst 511 ms, 0 of 180 runs undecided.
# On 36 held-out puzzles, the speed-up in PAR-2 time is 1.44 (95% interval: 0.784 to 3.67).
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
    restart_period: 50
    search_branching: AUTOMATIC_SEARCH
    symmetry_level: 1
    use_erwa_heuristic: false
    use_phase_saving: false
    use_sat_inprocessing: false
  model: regional
  redundant: true
pips:
  stages:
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
