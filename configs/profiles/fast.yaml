# Made by: pipscp tune build/tuning/fast --config scripts/tuning/fast.yaml --budget 80s --measure cpu --jobs 1 --time-limit 20s --set cpsat.num_workers=1 -o configs/profiles/fast.yaml
# on 2026-12-25, with pipscp 1.1.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 131 candidates raced on 122 puzzles, with 60 more held out.
# All times are CPU time.
# Held out, the start:  mean 4.37 ms, worst 38.6 ms, 0 of 60 runs undecided.
# No gain: no candidate was found faster, so the settings are kept as they were.
# Warning: nothing here is hard: the start took under 0.1 s on each of the 182 puzzles that it ran.
#   Add some from "pipscp generate magnets --want hard --against cpsat".
#
# pips: 261 candidates raced on 191 puzzles, with 95 more held out.
# All times are CPU time.
# Held out, the start:  mean 3.5 ms, worst 12.3 ms, 0 of 475 runs undecided.
# Held out, the winner: mean 3.47 ms, worst 11.5 ms, 0 of 475 runs undecided.
# On 95 held-out puzzles, the speed-up in PAR-2 CPU time is 1.01 (95% interval: 0.981 to 1.04).
# That shows no gain, so the settings are kept as they were.
# Warning: nothing here is hard: the start took under 0.1 s on each of the 286 puzzles that it ran.
#   Add some from "pipscp generate pips --want hard --against cpsat".
version: 1
cpsat:
  num_workers: 1
magnets:
  cpsat:
    initial_polarity: POLARITY_TRUE
    use_phase_saving: false
  stages:
    - budget: 0.0003
    - budget: 0.003
      cpsat.variable_activity_decay: 0.95
      model: regional
    - budget: 0.002
      cpsat.add_lp_constraints_lazily: false
      cpsat.linearization_level: 2
      model: regional
model: boolean
pips:
  stages:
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
