#!/usr/bin/env bash
# The study of docs/benchmarks.md. It writes reports under build/study and copies the plots of that
# page into docs/. It takes six minutes on an idle machine, and goes on where it was
# stopped. It needs GNU time. Name parts to run only those.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD corpus=$PWD/../shared/corpus
go build -o build/bin/pipscp ./cmd/pipscp
PATH="$root/build/bin:$PATH"
mkdir -p build/study docs/images
cp scripts/study/*.yaml build/study
cd build/study

puzzles() { pipscp generate "$2" -o "puzzles/$1" --seed 7 "${@:3}"; }

compare() { # NAME "SOLVER..." ARGUMENTS...
  local solver solvers=()
  for solver in $2; do solvers+=(--solver "$solver"); done
  pipscp compare -o "$1" "${solvers[@]}" "${@:3}" >/dev/null
  echo "== $1"
  cat "$1/report-files/table.md"
}

rules() {
  for mix in sum equal different less,greater; do
    puzzles "rules/$mix" pips --count 20 --dominoes 20 --rules "$mix"
  done
  puzzles rules/all pips --count 20 --dominoes 20
  puzzles rules/near-miss pips --count 20 --dominoes 20 --want infeasible
  puzzles rules/near-miss-equal pips --count 20 --dominoes 20 --want infeasible --rules equal --region-size 3
  puzzles rules/trap pips --count 10 --dominoes 20 --want trap --rules sum=9,equal
  puzzles rules/magnets-unique magnets --count 20 --size 16x16 --want unique
  puzzles rules/magnets-near-miss magnets --count 20 --size 16x16 --want infeasible
  compare rules "cpsat stock plain.yaml boolean.yaml fast search" puzzles/rules --repeats 2 --time-limit 2s
  cp rules/report-files/cactus.svg "$root/docs/images/cactus.svg"
  cp rules/report-files/scatter-5-6.svg "$root/docs/images/scatter.svg"
}

sizes() {
  for n in 10 25 50 100 200; do puzzles "sizes/pips-$n" pips --count 6 --dominoes "$n"; done
  for n in 10 20 30 50; do puzzles "sizes/magnets-$n" magnets --count 6 --size "${n}x$n" --clues 0.6; done
  compare sizes "cpsat large search" puzzles/sizes --repeats 1 --time-limit 20s
  cp sizes/report-files/size-{pips,magnets}.svg "$root/docs/images/"

  echo "== peak memory in MB of one process, on the first puzzle of each size: cpsat, large, search"
  for first in puzzles/sizes/*/*-00001.txt; do
    printf '%s' "$(basename "$(dirname "$first")")"
    for solver in --engine=cpsat --profile=large --engine=search; do
      command time -qo peak -f %M pipscp solve "$solver" --time-limit 20s "$first" >/dev/null 2>&1 || (($? == 3))
      printf ' %d' $(($(<peak) / 1024))
    done
    echo
  done
}

corpus() {
  [[ -d $corpus ]] || { echo "no corpus in $corpus"; return; }
  compare corpus "cpsat fast search portfolio" --repeats 1 "$corpus"/{nyt,magnets-janko.json,magnets-tatham/16x16dtS.txt} \
    "$corpus"/made/{game-size,traps,near-miss-unsat,large,magnets-large.txt}
  compare open search "$corpus/made/magnets-open.txt" --repeats 5 --time-limit 60s
}

(($#)) || set -- rules sizes corpus
for part; do "$part"; done
