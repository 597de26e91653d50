#!/usr/bin/env bash
# Makes the tuned profiles in configs/profiles/ anew, from generated puzzles. It takes about 6 minutes
# of one core. Name profiles to make only those. Each starts from its file in scripts/tuning/, which has what
# longer runs have found, since a short one seldom shows a small gain.
set -euo pipefail
cd "$(dirname "$0")/.."
go build -o build/bin/pipscp ./cmd/pipscp
PATH="$PWD/build/bin:$PATH"

puzzles() { pipscp generate "$2" -o "build/tuning/$1" --seed 100 "${@:3}"; }

# Every mix holds impossible puzzles and tight ones, since settings that are quickest on the others can hang on those.
tight() {
  local hard=(--count "$2" --want hard --against cpsat --effort 3s)
  puzzles "$1/six" pips "${hard[@]}" --dominoes 20
  puzzles "$1/nine" pips "${hard[@]}" --dominoes 20 --max-pip 9 --region-size 2
  puzzles "$1/twelve" pips "${hard[@]}" --dominoes 20 --max-pip 12
  puzzles "$1" magnets "${hard[@]}" --size 14x14
}

fast() {
  puzzles fast pips --count 200 --dominoes 13 --want unique
  puzzles fast pips --count 60 --dominoes 13 --want infeasible
  puzzles fast pips --count 10 --dominoes 16 --want trap --rules sum=9,equal
  puzzles fast pips --count 10 --dominoes 14 --want infeasible --rules equal --region-size 3
  tight fast 2
  puzzles fast magnets --count 90 --size 12x12 --want unique
  puzzles fast magnets --count 30 --size 16x16 --want unique
  puzzles fast magnets --count 60 --size 12x12 --want infeasible --clues 0.6
  budget=80s
}

large() {
  puzzles large pips --count 30 --dominoes 50
  puzzles large pips --count 15 --dominoes 100
  puzzles large pips --count 3 --dominoes 150
  tight large 2
  puzzles large pips --count 12 --dominoes 50 --want trap --rules sum=9,equal
  puzzles large pips --count 12 --dominoes 20 --want infeasible
  puzzles large magnets --count 30 --size 30x30 --clues 0.3
  puzzles large magnets --count 20 --size 50x50 --clues 0.2
  puzzles large magnets --count 20 --size 16x16 --want infeasible --clues 0.6
  budget=100s
}

infeasible() {
  puzzles infeasible pips --count 40 --dominoes 16 --want infeasible
  puzzles infeasible pips --count 15 --dominoes 20 --want trap --rules sum=9,equal
  puzzles infeasible pips --count 15 --dominoes 18 --want infeasible --rules equal --region-size 3
  tight infeasible 3
  puzzles infeasible magnets --count 80 --size 14x14 --want infeasible --clues 0.6
  puzzles infeasible magnets --count 20 --size 14x14 --want trap --clues 1
  budget=80s
}

(($#)) || set -- fast large infeasible
for profile; do
  rm -rf "build/tuning/${profile:?}"
  "$profile"
  : >"configs/profiles/$profile.yaml" # or what it holds would give way only to a measured gain
  pipscp tune "build/tuning/$profile" --config "scripts/tuning/$profile.yaml" --budget "$budget" \
    --measure cpu --jobs 1 --time-limit 20s --set cpsat.num_workers=1 -o "configs/profiles/$profile.yaml"
done
