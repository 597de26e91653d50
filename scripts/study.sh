#!/usr/bin/env bash
# The study of docs/benchmarks.md. It writes reports under build/study and copies the plots of that page into
# docs/. It takes about 55 minutes on an idle machine with two cores, and goes on where it was stopped.
# It needs jq, and the programs of examples/solvers.yaml, on the PATH. Name parts to run only those.
set -euo pipefail
cd "$(dirname "$0")/.."
out=build/study corpus=../shared/corpus
go build -o build/bin/pipscp ./cmd/pipscp
PATH="$PWD/build/bin:$PATH"
[[ -f $out/answers.jsonl ]] || scripts/benchmark-sets.sh "$out"

compare() { # NAME "SOLVER..." ARGUMENTS...
  local solver flags=()
  for solver in $2; do flags+=(--solver "$solver"); done
  [[ " $* " == *" --repeats "* ]] || flags+=(--repeats 1)
  [[ " $* " == *" --jobs "* ]] || flags+=(--jobs 2)
  pipscp compare -o "$out/$1" "${flags[@]}" "${@:3}" >/dev/null
  echo "== $1"
  cat "$out/$1/report-files/table.md"
}

plot() { cp "$out/$1/report-files/$2.svg" "docs/images/$3.svg"; }

# Where the hard puzzles lie. These count work, and so are the same on every machine.
edge() {
  local puzzles=(--seed 7 --want any --count 300 --vary tightness=0,0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9,1)
  local measure=(--measure effort --work-limit 1 --by tightness)
  pipscp generate pips -o "$out/edge-pips-puzzles" "${puzzles[@]}" --vary dominoes=10,20,40,60
  compare edge-pips search "$out/edge-pips-puzzles" "${measure[@]}" --by dominoes
  plot edge-pips by-tightness-dominoes edge-pips
  pipscp generate magnets -o "$out/edge-magnets-puzzles" "${puzzles[@]}" --vary size=8x8,12x12,16x16,20x20
  compare edge-magnets search "$out/edge-magnets-puzzles" "${measure[@]}" --by size
  plot edge-magnets by-tightness-size edge-magnets
}

# Prints the longest run of each solver in each set, which the tables leave out.
slowest() {
  jq -rs 'map(.set = (.name | sub("/[^/#]*(?<level>#(easy|medium|hard))?$"; .level // "") | sub("#[^#]*[0-9].*"; "")))
    | group_by([.set, .solver])[] | max_by(.seconds) | "slowest: \(.set) \(.solver) \(.seconds)"' "$out/$1/results.jsonl"
}

has_corpus() { [[ -d $corpus ]] || { echo "no corpus in $corpus" && false; }; }

strong="cadical clasp gecode exact highs scip"
plain="${strong// /-plain }-plain"

contest() { # NAME "SOLVER..." ARGUMENTS...
  compare "$@" --config examples/solvers.yaml --time-limit 3s
  better_encodings <"$out/$1/report-files/table.csv" >"$out/$1/better.csv"
  echo "== $1, each rival with its better encoding"
  cat "$out/$1/better.csv"
}

rivals() {
  contest rivals "portfolio search cpsat python $strong $plain" "$out/puzzles" --known "$out/answers.jsonl"
  slowest rivals
  # The plot has room for one line of each rival: that of its better encoding over all puzzles.
  local chosen
  mapfile -t chosen < <(awk -F, '$1 == "all" && $3 != "virtual best" { print "--where=solver=" $3 }' "$out/rivals/better.csv")
  pipscp report "$out/rivals/results.jsonl" -o "$out/rivals-better/report.html" "${chosen[@]}" \
    --known "$out/answers.jsonl" >/dev/null
  plot rivals-better cactus cactus
}

# The part "rivals" shows that the other rivals, and on tight Pips the plain encodings, are far slower.
hard() {
  has_corpus || return 0
  local set solvers
  for set in tight wide frontier magnets-tight magnets-frontier; do
    solvers="search portfolio cpsat fast python cadical clasp exact"
    [[ $set == magnets-* ]] && solvers+=" cadical-plain clasp-plain exact-plain"
    contest "hard-$set" "$solvers" "$corpus/made/$set"-*
    slowest "hard-$set"
  done
}

# Of a table.csv, keeps for each group the row of NAME or of NAME-plain, whichever has the lower PAR-2.
better_encodings() {
  awk -F, '{ rival = $3; sub(/-plain$/, "", rival); key = $1 FS $2 FS rival }
    !(key in row) { order[++n] = key }
    !(key in row) || $10 < par2[key] { row[key] = $0; par2[key] = $10 }
    END { for (i = 1; i <= n; i++) print row[order[i]] }'
}

parts() {
  compare search-parts "search search:search.lp=false search:search.learning=false search:search.learning=false,search.lp=false" \
    "$out"/puzzles/{tight,loose} --time-limit 2s
  compare cpsat-parts "cpsat cpsat:stages=[] cpsat:model=element stock fast infeasible" \
    "$out"/puzzles/{tight,loose} --time-limit 2s
}

# What each family of implied constraints buys. This counts work, and so does not depend on the load.
families() {
  has_corpus || return 0
  local pips=tiling,fillings,supplies,countdown,groups,different,packing,sums,capacities,totals
  local magnets=totals,parity,fluxes,missing
  ablate pips $pips $pips "$corpus"/made/{tight-*,wide-*,frontier-*,traps} --work-limit 0.5
  ablate magnets $magnets,parts,blanks $magnets "$corpus"/made/magnets-{tight,frontier}-* --work-limit 0.5
  # These two matter only in long runs.
  ablate frontier tiling,packing tiling,packing "$corpus"/made/frontier-* --work-limit 3 --repeats 3
}

ablate() { # NAME FAMILIES-OF-THE-SEARCH FAMILIES-OF-CPSAT ARGUMENTS...
  compare "families-$1-search" search --vary "omit=none,$2" --measure effort "${@:4}"
  compare "families-$1-cpsat" cpsat --vary "omit=none,$3" --measure deterministic_time "${@:4}"
}

sizes() {
  pipscp generate pips -o "$out/sizes-puzzles/pips" --seed 7 --count 3 --vary dominoes=25,50,100,200
  pipscp generate magnets -o "$out/sizes-puzzles/magnets" --seed 7 --count 3 --clues 0.6 --vary size=10x10,30x30,50x50
  compare sizes "cpsat large search" "$out/sizes-puzzles" --time-limit 20s
  plot sizes size-pips size-pips
  plot sizes size-magnets size-magnets
}

published() {
  has_corpus || return 0
  compare published "cpsat fast search portfolio python" "$corpus"/{nyt,magnets-tatham/16x16dtS.txt} \
    "$corpus"/made/{game-size,traps,near-miss-unsat} --config examples/solvers.yaml
  slowest published
  # Some of these boards have given cells, which a program cannot be told.
  compare janko "cpsat fast search portfolio" "$corpus"/magnets-janko.json
  slowest janko
}

full() {
  pipscp generate magnets -o "$out/full-puzzles" --seed 7 --count 4 --clues 1 --vary size=30x30,40x40,50x50,100x100
  compare full search "$out/full-puzzles" --by size --time-limit 1m
  slowest full
}

# What the protocol "lines" costs, with our own search on both sides.
lines() {
  has_corpus || return 0
  go build -o build/bin ./examples/search-lines
  local days=("$corpus"/nyt/*)
  compare lines "search outside" "${days[@]/%/#hard}" --repeats 5 --jobs 1 \
    --set 'solvers=[{name: outside, command: search-lines, protocol: lines}]'
}

benchmarks() {
  has_corpus || return 0
  go test -p 1 ./solver ./proof ./cli ./internal/task/hint -run '^$' -benchtime 1x -timeout 30m \
    -bench 'AgainstBaseline|ProveAndCheckTight|Batch|Hints'
  TEST_LONG=1 go test ./internal/task/explain -count 1 -run TestNYTPuzzlesAreMadeUnique -v
}

# Our own attack on the engines. It takes a quarter of the study's time.
bred() {
  local flags=(--count 30 --want hard --against search --effort 10s --time-limit 0)
  pipscp generate pips -o "$out/bred-puzzles/wide" --seed 41 --dominoes 20 --max-pip 12 "${flags[@]}"
  pipscp generate pips -o "$out/bred-puzzles/large" --seed 42 --dominoes 28 "${flags[@]}"
  pipscp generate magnets -o "$out/bred-puzzles/magnets" --seed 43 --size 20x20 "${flags[@]}"
  compare bred portfolio "$out/bred-puzzles" --time-limit 5s
  slowest bred
}

# Two programs, each tuned by its own count of work for two minutes. A third of the puzzles is held out.
tuned() {
  # The Python example leaves most of the corpus's tight puzzles undecided, so it gets looser ones.
  pipscp generate pips -o "$out/tuned-puzzles" --seed 7 --count 45 --dominoes 22 --want any --tightness 0.7
  tune_program python deterministic_time "$out/tuned-puzzles"
  has_corpus || return 0
  tune_program clasp conflicts "$corpus"/made/tight-*
}

tune_program() { # NAME MEASURE PUZZLES...
  echo "== tuned $1"
  pipscp tune "${@:3}" --config examples/solvers.yaml --solver "$1" --space "scripts/tuning/$1-space.yaml" \
    --measure "$2" --time-limit 5s --budget 2m --jobs 1 -o "$out/$1-tuned.yaml"
}

(($#)) || set -- edge rivals hard parts families sizes full published lines benchmarks tuned bred
for part; do
  echo "==== $part, after $((SECONDS / 60)) minutes"
  "$part"
done
echo "==== done, after $((SECONDS / 60)) minutes"
