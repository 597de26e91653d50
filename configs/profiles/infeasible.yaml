# Made by: pipscp tune build/tuning/infeasible --config scripts/tuning/infeasible.yaml --budget 80s --measure cpu --jobs 1 --time-limit 20s --set cpsat.num_workers=1 -o configs/profiles/infeasible.yaml
# on 2026-12-25, with pipscp 1.1.0 and OR-Tools 9.15.6755 on AMD EPYC.
#
# magnets: 91 candidates raced on 69 puzzles, with 34 more held out.
# All times are CPU time.
# Held out, the start:  mean 2.86 ms, worst 12.4 ms, 0 of 170 runs undecided.
# Held out, the winner: mean 2.89 ms, worst 13.1 ms, 0 of 170 runs undecided.
# On 34 held-out puzzles, the speed-up in PAR-2 CPU time is 0.991 (95% interval: 0.924 to 1.08).
# That shows no gain, so the settings are kept as they were.
# Warning: nothing here is hard: the start took under 0.1 s on each of the 103 puzzles that it ran.
#   Add some from "pipscp generate magnets --want hard --against cpsat".
#
# pips: 181 candidates raced on 53 puzzles, with 26 more held out.
# All times are CPU time.
# Held out, the start:  mean 31.8 ms, worst 364 ms, 0 of 130 runs undecided.
# Held out, the winner: mean 26.3 ms, worst 504 ms, 0 of 130 runs undecided.
# On 26 held-out puzzles, the speed-up in PAR-2 CPU time is 1.21 (95% interval: 0.893 to 2.24).
# That shows no gain, so the settings are kept as they were.
version: 1
cpsat:
  num_workers: 1
magnets:
  cpsat:
    initial_polarity: POLARITY_TRUE
    use_phase_saving: false
  model: regional
  stages:
    - budget: 0.003
      cpsat.variable_activity_decay: 0.95
    - budget: 0.002
      cpsat.add_lp_constraints_lazily: false
      cpsat.linearization_level: 2
pips:
  stages:
    - budget: 0.04
      model: regional
    - budget: 0.08
      cpsat.add_lp_constraints_lazily: false
      cpsat.linearization_level: 2
      cpsat.root_lp_iterations: 100000
      model: regional
