"""Reads the numbered OPB that pipscp writes, and prints an answer as the competitions do."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, NoReturn


class Constraint(NamedTuple):
    """The sum of the terms is the bound or, unless equal, more. Variables count from 0."""

    coefficients: list[int]
    variables: list[int]
    equal: bool
    bound: int


def read(path: str) -> tuple[int, list[Constraint]]:
    """Return the number of variables, and the constraints."""
    header, *lines = Path(path).read_text(encoding="ascii").splitlines()
    constraints = []
    for line in lines:
        if line.startswith("*"):
            continue
        *terms, relation, bound, _ = line.split()
        coefficients = [int(word) for word in terms[::2]]
        variables = [int(word[1:]) - 1 for word in terms[1::2]]
        constraints.append(Constraint(coefficients, variables, relation == "=", int(bound)))
    return int(header.split()[2]), constraints


def satisfiable(values: Iterable[bool]) -> NoReturn:
    print("s SATISFIABLE")
    print("v", *(f"x{n}" if value else f"-x{n}" for n, value in enumerate(values, 1)))
    sys.exit(10)


def unsatisfiable() -> NoReturn:
    print("s UNSATISFIABLE")
    sys.exit(20)


def unknown() -> NoReturn:
    print("s UNKNOWN")
    sys.exit(0)
