"""Solves an OPB file with Exact, which has one thread. It needs "pip install exact"."""

import os
import sys

import exact  # type: ignore[import-not-found]
import opb


def main() -> None:
    count, constraints = opb.read(sys.argv[1])
    names = [str(variable) for variable in range(count)]
    seed = int(os.environ.get("PIPSCP_SEED", "0")) + 1  # Exact's seeds start at 1
    solver = exact.Exact([("verbosity", "0"), ("seed", str(seed))])
    for name in names:
        solver.addVariable(name)
    for c in constraints:
        terms = [(weight, names[v]) for weight, v in zip(c.coefficients, c.variables, strict=True)]
        solver.addConstraint(terms, True, c.bound, c.equal, c.bound)
    state = solver.runFull(optimize=False)
    if solver.hasSolution():
        opb.satisfiable(value == 1 for value in solver.getLastSolutionFor(names))
    if state == "UNSAT":
        opb.unsatisfiable()
    opb.unknown()


if __name__ == "__main__":
    main()
