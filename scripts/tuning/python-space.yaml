# Two parameters of examples/cpsat_model.py. Each candidate is a process that must load OR-Tools, so they are few.
version: 1
space:
  - key: linearization_level
    values: [0, 1, 2]
  - key: cp_model_presolve
    values: [true, false]
