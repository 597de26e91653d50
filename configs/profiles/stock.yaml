# The yardstick for the other profiles: the element model with its redundant constraints,
# on one worker. Each parameter that the default settings change is back at CP-SAT's own value,
# and with the model and linearization_level named there is one plain run.
version: 1
engine: cpsat
model: element
redundant: true
cpsat:
  num_workers: 1
  cp_model_presolve: true
  max_presolve_iterations: 3
  preferred_variable_order: IN_ORDER
  use_sat_inprocessing: true
  cp_model_probing_level: 2
  symmetry_level: 2
  linearization_level: 1
