version: 1
space:
  - key: cpsat.restart_period
    values: {min: 1, max: 1000, log: true}
  - key: cpsat.random_branches_ratio
    values: {min: 0, max: 0.2}
  - key: redundant
    values: [true, false]
