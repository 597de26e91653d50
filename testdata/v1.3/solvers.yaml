version: 1
solvers:
  - name: mine
    command: pipscp solve --engine search --set search.restarts="$restarts"
    parameters: {restarts: true}
