"""Solves an OPB file with HiGHS on one thread. It needs "pip install highspy"."""

import os
import sys
from itertools import accumulate

import highspy
import opb


def program(count: int, constraints: list[opb.Constraint]) -> highspy.HighsLp:
    """Return the constraints as an integer program with nothing to minimise."""
    lp = highspy.HighsLp()
    lp.num_col_ = count
    lp.col_cost_ = [0.0] * count
    lp.col_lower_ = [0.0] * count
    lp.col_upper_ = [1.0] * count
    lp.integrality_ = [highspy.HighsVarType.kInteger] * count
    lp.num_row_ = len(constraints)
    lp.row_lower_ = [float(c.bound) for c in constraints]
    lp.row_upper_ = [float(c.bound) if c.equal else highspy.kHighsInf for c in constraints]
    lp.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    lp.a_matrix_.start_ = [0, *accumulate(len(c.variables) for c in constraints)]
    lp.a_matrix_.index_ = [v for c in constraints for v in c.variables]
    lp.a_matrix_.value_ = [float(weight) for c in constraints for weight in c.coefficients]
    return lp


def main() -> None:
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("random_seed", abs(int(os.environ.get("PIPSCP_SEED", "0"))))
    solver.passModel(program(*opb.read(sys.argv[1])))
    solver.run()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kOptimal:
        opb.satisfiable(value > 0.5 for value in solver.getSolution().col_value)
    if status == highspy.HighsModelStatus.kInfeasible:
        opb.unsatisfiable()
    opb.unknown()


if __name__ == "__main__":
    main()
