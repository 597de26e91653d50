# The policy of restarts of clasp, as examples/solvers.yaml plugs it in: dynamic, Luby's, geometric or none.
version: 1
space:
  - key: restarts
    values: ["D,100,0.7", "L,10", "L,100", "x,100,1.5", "no"]
