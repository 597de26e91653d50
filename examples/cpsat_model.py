"""CP-SAT models of the bare rules, to change and to compare. They speak the protocol "lines" of "pipscp compare".

It needs "pip install ortools". solvers.yaml plugs it in, and declares the parameters that it reads from its environment.
"""

import json
import os
import string
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from ortools.sat.python import cp_model

Cell = tuple[int, int]  # x, y
Placement = tuple[int, int, int, int, int]  # two pips, the x and y of the first, and 1 if it is vertical
Reader = Callable[[cp_model.CpSolver], object]  # reads the solution out of a solver that has found one


@dataclass
class Pips:
    region_of: dict[Cell, int]
    rules: list[tuple[int, str, int]]  # a region, an operator and a target
    dominoes: Counter[tuple[int, int]]


def parse_pips(text: str) -> Pips:
    """Read CodinGame text."""
    words = iter(text.split())

    def number() -> int:
        return int(next(words))

    height, width = number(), number()
    grid = {(x, y): number() for y in range(height) for x in range(width)}
    rules = [(number(), next(words), number()) for _ in range(number())]
    pairs = [(number(), number()) for _ in range(number())]
    region_of = {cell: region for cell, region in grid.items() if region >= 0}
    return Pips(region_of, rules, Counter((min(pair), max(pair)) for pair in pairs))


def add_rule(model: cp_model.CpModel, pips: list[cp_model.IntVar], operator: str, target: int) -> None:
    match operator:
        case "==":
            for pip in pips[1:]:
                model.add(pip == pips[0])
        case "!=":
            model.add_all_different(pips)
        case "=":
            model.add(sum(pips) == target)
        case "<":
            model.add(sum(pips) < target)
        case ">":
            model.add(sum(pips) > target)


def add_pips(model: cp_model.CpModel, text: str) -> Reader:
    """Model Pips with a variable for each way to lay a domino."""
    puzzle = parse_pips(text)
    placed: dict[Placement, cp_model.IntVar] = {}
    covers: dict[Cell, list[tuple[int, cp_model.IntVar]]] = defaultdict(list)  # with the pip that each puts there
    slots = [
        ((x, y), mate, vertical)
        for x, y in puzzle.region_of
        for vertical, mate in enumerate([(x + 1, y), (x, y + 1)])
        if mate in puzzle.region_of
    ]
    for (low, high), copies in puzzle.dominoes.items():
        uses = []
        for cell, mate, vertical in slots:
            for a, b in sorted({(low, high), (high, low)}):
                chosen = model.new_bool_var("")
                placed[a, b, *cell, vertical] = chosen
                covers[cell].append((a, chosen))
                covers[mate].append((b, chosen))
                uses.append(chosen)
        model.add(sum(uses) == copies)

    highest = max(high for _, high in puzzle.dominoes)
    pips_of: dict[int, list[cp_model.IntVar]] = defaultdict(list)
    for cell, region in puzzle.region_of.items():
        pip = model.new_int_var(0, highest, "")
        model.add_exactly_one(chosen for _, chosen in covers[cell])
        model.add(pip == sum(value * chosen for value, chosen in covers[cell]))
        pips_of[region].append(pip)
    for region, operator, target in puzzle.rules:
        add_rule(model, pips_of[region], operator, target)
    return lambda solver: [placement for placement, chosen in placed.items() if solver.value(chosen)]


def add_magnets(model: cp_model.CpModel, text: str) -> Reader:
    """Model the Magnets of a Tatham game ID, with a variable for each pole in each cell."""
    size, description = text.strip().split(":")
    width, height = map(int, size.split("x"))
    *clues, layout = description.split(",")
    rows = [[(x, y) for x in range(width)] for y in range(height)]
    columns = [[(x, y) for y in range(height)] for x in range(width)]
    cells = [cell for row in rows for cell in row]
    plus = {cell: model.new_bool_var("") for cell in cells}
    minus = {cell: model.new_bool_var("") for cell in cells}

    for (x, y), end in zip(cells, layout, strict=True):
        model.add_at_most_one(plus[x, y], minus[x, y])
        if end == "*":
            model.add(plus[x, y] + minus[x, y] == 0)
        elif end in "LT":
            mate = (x + 1, y) if end == "L" else (x, y + 1)
            model.add(plus[x, y] == minus[mate])
            model.add(minus[x, y] == plus[mate])
        for neighbour in [(x + 1, y), (x, y + 1)]:
            if neighbour in plus:
                model.add_at_most_one(plus[x, y], plus[neighbour])
                model.add_at_most_one(minus[x, y], minus[neighbour])

    digits = string.digits + string.ascii_lowercase + string.ascii_uppercase
    sides = [(plus, columns), (plus, rows), (minus, columns), (minus, rows)]
    for (poles, lines), side in zip(sides, clues, strict=True):
        for line, clue in zip(lines, side, strict=True):
            if clue != ".":
                model.add(sum(poles[cell] for cell in line) == digits.index(clue))

    def symbol(solver: cp_model.CpSolver, cell: Cell) -> str:
        if solver.value(plus[cell]):
            return "+"
        return "-" if solver.value(minus[cell]) else "x"

    return lambda solver: ["".join(symbol(solver, cell) for cell in row) for row in rows]


def configure(solver: cp_model.CpSolver) -> None:
    """Pass the entry's parameters on. Each has the name of one of CP-SAT's."""
    for name in ("linearization_level", "cp_model_presolve", "cp_model_probing_level", "symmetry_level"):
        if name in os.environ and not solver.parameters.merge_text_format(f"{name}: {os.environ[name]}"):
            raise ValueError(f"CP-SAT does not take {os.environ[name]!r} for {name}")


def solve(kind: str, text: str, seed: int, time_limit: float, work_limit: float) -> dict[str, object]:
    start = time.perf_counter()
    model = cp_model.CpModel()
    read_solution = {"pips": add_pips, "magnets": add_magnets}[kind](model, text)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = seed
    configure(solver)
    if work_limit > 0:
        solver.parameters.max_deterministic_time = work_limit
    if time_limit > 0:
        # Giving up in time saves the restart that follows a timeout.
        solver.parameters.max_time_in_seconds = max(0, 0.98 * time_limit - (time.perf_counter() - start))
    status = solver.solve(model)

    answer: dict[str, object] = {"status": "unknown"}
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        answer["status"] = "solved"
        answer["solution"] = read_solution(solver)
    elif status == cp_model.INFEASIBLE:
        answer["status"] = "infeasible"
    elif status == cp_model.MODEL_INVALID:
        raise ValueError(model.validate())
    answer["stats"] = {
        "deterministic_time": solver.deterministic_time,
        "conflicts": solver.num_conflicts,
        "branches": solver.num_branches,
    }
    answer["seconds"] = time.perf_counter() - start
    return answer


def main() -> None:
    for line in sys.stdin:
        question = json.loads(line)
        answer = solve(*(question[key] for key in ("kind", "puzzle", "seed", "time_limit", "work_limit")))
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
