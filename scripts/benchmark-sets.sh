#!/usr/bin/env bash
# Writes the generated benchmark sets of docs/benchmarks.md, with pipscp on the PATH:
#
#   scripts/benchmark-sets.sh DIR
#
# Each set is a folder of DIR/puzzles. DIR/answers.jsonl gets a verified solution for each solvable puzzle, and
# DIR/certificates a checked proof for each other. One release of pipscp writes the same puzzles on every machine.
set -euo pipefail
dir=${1:?usage: $0 DIR}

puzzles() { pipscp generate "$2" -o "$dir/puzzles/$1" --seed 7 "${@:3}"; }

puzzles loose pips --dominoes 20 --count 15
puzzles near-miss pips --dominoes 20 --count 15 --want infeasible
# Breeding against plain backtracking favours none of the solvers that the study compares, but the search least.
puzzles tight pips --dominoes 20 --count 30 --want hard --effort 2s --time-limit 0 \
  --against search:search.learning=false,search.lp=false
puzzles magnets-unique magnets --size 16x16 --count 10 --want unique
puzzles magnets-full magnets --size 20x20 --count 10 --clues 1

pipscp batch "$dir/puzzles" --engine portfolio --time-limit 1m --certify "$dir/certificates" -o "$dir/answers.jsonl"
