# Plugs the example into "pipscp compare". Build it first:
#   go build -o backtrack ./examples/backtrack
version: 1
solvers:
  - name: backtrack
    command: ./backtrack
    kinds: [pips]
  - name: backtrack-lines
    command: ./backtrack -lines
    protocol: lines
    kinds: [pips]
  - name: search-lines  # go build ./examples/search-lines
    command: ./search-lines
    protocol: lines
  - name: by-domino  # go build ./examples/by-domino
    command: ./by-domino
    protocol: lines
    kinds: [pips]
  - name: python  # pip install ortools
    command: python3 examples/cpsat_model.py
    protocol: lines
    engine: cpsat
    parameters: {linearization_level: 1, cp_model_presolve: true, cp_model_probing_level: 2, symmetry_level: 2}

  # General solvers, each on one thread and with the seed; see docs/protocols.md. Run pipscp in the folder above this one.
  # Debian has the first three: apt install cadical clasp minizinc
  - name: cadical
    command: &cadical exec cadical -q --seed="$PIPSCP_SEED"
    protocol: dimacs
  - name: clasp
    command: &clasp exec clasp --stats --seed="$PIPSCP_SEED" --heuristic="Vsids,$decay" --restarts="$restarts"
    protocol: opb
    parameters: &clasp-defaults {decay: 95, restarts: "D,100,0.7"}
  - name: gecode  # with -nogoods, Gecode 6.2.0 can end a complete search without saying that there is no solution
    command: &gecode >-
      exec minizinc --solver gecode --random-seed "$PIPSCP_SEED" -D random_values=true
      --fzn-flags '-restart luby -restart-scale 100'
    protocol: minizinc
  # These need a python3 that has their packages: pip install exact highspy pyscipopt
  - {name: exact, command: python3 examples/opb_exact.py, protocol: opb}
  - name: highs
    command: &highs [env, OPENBLAS_NUM_THREADS=1, python3, examples/opb_highs.py]
    protocol: opb
  - name: scip
    command: &scip [env, OPENBLAS_NUM_THREADS=1, python3, examples/opb_scip.py]
    protocol: opb

  # The same with the bare rules.
  - {name: cadical-plain, command: *cadical, protocol: dimacs, encoding: plain}
  - {name: clasp-plain, command: *clasp, protocol: opb, encoding: plain, parameters: *clasp-defaults}
  - {name: gecode-plain, command: *gecode, protocol: minizinc, encoding: plain}
  - {name: exact-plain, command: python3 examples/opb_exact.py, protocol: opb, encoding: plain}
  - {name: highs-plain, command: *highs, protocol: opb, encoding: plain}
  - {name: scip-plain, command: *scip, protocol: opb, encoding: plain}
