# Made by: pipscp tune build/tuning/large --config scripts/tuning/large.yaml --budget 100s --measure cpu --jobs 1 --time-limit 20s --set cpsat.num_workers=1 -o configs/profiles/large.yaml
# on 2026-12-25, with pipscp 1.1.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 31 candidates raced on 48 puzzles, with 24 more held out.
# All times are CPU time.
# Held out, the start:  mean 40.4 ms, worst 260 ms, 0 of 24 runs undecided.
# No gain: no candidate was found faster, so the settings are kept as they were.
#
# pips: 21 candidates raced on 52 puzzles, with 26 more held out.
# All times are CPU time.
# Held out, the start:  mean 165 ms, worst 1.15 s, 0 of 49 runs undecided.
# Held out, the winner: mean 126 ms, worst 929 ms, 0 of 49 runs undecided.
# On 26 held-out puzzles, the speed-up in PAR-2 CPU time is 1.31 (95% interval: 0.919 to 2.02).
# That shows no gain, so the settings are kept as they were.
version: 1
cpsat:
  num_workers: 1
magnets:
  cpsat:
    initial_polarity: POLARITY_TRUE
    restart_period: 15
    use_phase_saving: false
  model: boolean
  stages:
    - budget: 0.0003
    - budget: 0.003
      cpsat.variable_activity_decay: 0.95
      model: regional
    - budget: 0.002
      cpsat.add_lp_constraints_lazily: false
      cpsat.linearization_level: 2
      model: regional
pips:
  stages:
    - budget: 0.001
      cpsat.cp_model_presolve: false
      model: boolean
    - budget: 0.005
      cpsat.auto_detect_greater_than_at_least_one_of: false
      cpsat.cp_model_presolve: false
      cpsat.use_implied_bounds: false
    - budget: 0.04
      model: regional
    - budget: 0.08
      cpsat.add_lp_constraints_lazily: false
      cpsat.linearization_level: 2
      cpsat.root_lp_iterations: 100000
      model: regional
