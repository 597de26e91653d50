version: 1
engine: search
model: boolean
redundant: true
time_limit: 30
memory_limit: 500MB
seed: 2
ortools: {library: "", install: true}
solvers: [{name: mine, command: ./mine, kinds: [pips]}]
search: {ordering: true, propagation: true, supply: true, totals: true, tiling: false, restarts: true, walk: true, cache: true}
cpsat: {num_workers: 1}
magnets:
  cpsat: {symmetry_level: 1}
