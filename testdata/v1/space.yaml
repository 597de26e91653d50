version: 1
space:
  - {key: cpsat.cp_model_presolve, values: [true, false]}
  - {key: cpsat.max_presolve_iterations, values: [1, 3], when: {key: cpsat.cp_model_presolve, is: [true]}}
