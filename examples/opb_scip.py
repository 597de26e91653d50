"""Solves an OPB file with SCIP, which has one thread. It needs "pip install pyscipopt"."""

import os
import sys

import opb
import pyscipopt


def main() -> None:
    solver = pyscipopt.Model()
    solver.hideOutput()
    solver.setParam("randomization/randomseedshift", abs(int(os.environ.get("PIPSCP_SEED", "0"))))
    solver.readProblem(sys.argv[1])
    solver.optimize()
    if solver.getNSols() > 0:
        values = {int(v.name[1:]): solver.getVal(v) > 0.5 for v in solver.getVars()}
        opb.satisfiable(values.get(n, False) for n in range(1, max(values, default=1) + 1))
    if solver.getStatus() == "infeasible":
        opb.unsatisfiable()
    opb.unknown()


if __name__ == "__main__":
    main()
