#!/usr/bin/env bash
# Makes the tuned profiles in configs/profiles/ anew, from generated puzzles. It takes 11 minutes,
# and wants an idle machine. Name profiles to make only those.
set -euo pipefail
cd "$(dirname "$0")/.."
go build -o build/bin/pipscp ./cmd/pipscp
PATH="$PWD/build/bin:$PATH"

puzzles() { pipscp generate "$2" -o "build/tuning/$1" --seed 100 "${@:3}"; }

# Every mix holds impossible puzzles and tight ones, since settings that are quickest on the others can hang on those.
tight() { puzzles "$1" pips --count "$2" --dominoes 20 --want hard --against search --effort 1s; }

fast() {
  puzzles fast pips --count 200 --dominoes 13 --want unique
  puzzles fast pips --count 60 --dominoes 13 --want infeasible
  puzzles fast pips --count 10 --dominoes 16 --want trap --rules sum=9,equal
  puzzles fast pips --count 10 --dominoes 14 --want infeasible --rules equal --region-size 3
  tight fast 4
  puzzles fast magnets --count 90 --size 12x12 --want unique
  puzzles fast magnets --count 30 --size 16x16 --want unique
  puzzles fast magnets --count 60 --size 12x12 --want infeasible --clues 0.6
  budget=3m
}

large() {
  puzzles large pips --count 30 --dominoes 50
  puzzles large pips --count 15 --dominoes 100
  puzzles large pips --count 3 --dominoes 150
  tight large 4
  puzzles large pips --count 12 --dominoes 50 --want trap --rules sum=9,equal
  puzzles large pips --count 12 --dominoes 20 --want infeasible
  puzzles large magnets --count 30 --size 30x30 --clues 0.3
  puzzles large magnets --count 20 --size 50x50 --clues 0.2
  puzzles large magnets --count 20 --size 16x16 --want infeasible --clues 0.6
  budget=4m
}

infeasible() {
  puzzles infeasible pips --count 40 --dominoes 16 --want infeasible
  puzzles infeasible pips --count 15 --dominoes 20 --want trap --rules sum=9,equal
  puzzles infeasible pips --count 15 --dominoes 18 --want infeasible --rules equal --region-size 3
  tight infeasible 40
  puzzles infeasible magnets --count 80 --size 14x14 --want infeasible --clues 0.6
  puzzles infeasible magnets --count 20 --size 14x14 --want trap --clues 1
  budget=3m
}

(($#)) || set -- fast large infeasible
for profile; do
  "$profile"
  start=()
  if [[ -f scripts/tuning/$profile.yaml ]]; then start=(--config "scripts/tuning/$profile.yaml"); fi
  : >"configs/profiles/$profile.yaml" # or what it holds would give way only to a measured gain
  pipscp tune "build/tuning/$profile" "${start[@]}" --budget "$budget" --time-limit 20s --set cpsat.num_workers=1 -o "configs/profiles/$profile.yaml"
done
