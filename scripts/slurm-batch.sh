#!/usr/bin/env bash
# Runs "pipscp batch" as a Slurm array, and merges the shards into DIR/results.jsonl.
#
#   scripts/slurm-batch.sh SHARDS DIR PATH... [flags of pipscp batch] [-- PATH...]
#
# Run it on a login node, with pipscp on the PATH. The same command again goes on from where the
# last one stopped. Put your cluster's options in the lines below, or in SBATCH_* variables.
#SBATCH --job-name=pipscp
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# Prints the files that exist, each without a torn last line.
whole_lines() {
  local file
  for file; do
    if [[ -f $file ]]; then
      head -n "$(wc -l <"$file")" "$file"
    fi
  done
}

# Prints the records on standard input that none of the files has. In CSV they get a header, and
# a line that starts no record is the rest of the one above.
not_in() {
  { whole_lines "$@" && echo "== input" && cat; } | awk '
    !input { input = ($0 == "== input"); known[$0]; next }
    /^schema,/ { header = $0 "\n"; next }
    /^([{]|[0-9]+,)/ { fresh = !($0 in known) }
    fresh { print header $0; header = "" }'
}

# Adds to a file the records on standard input that it lacks, all or none. Other arguments are for mv.
add_to() (
  file=$1 draft=${1%/*}/.${1##*/}.$$
  trap 'rm -f "$draft" "$draft.new"' EXIT
  not_in "$file" >"$draft.new"
  if [[ -s $draft.new ]]; then
    whole_lines "$file" "$draft.new" >"$draft"
    mv "${@:2}" "$draft" "$file"
  fi
)

submit() {
  local shards=$1 dir=$2 array merge
  mkdir -p "$dir"
  # The shards must know what a merge solved in their place, or they would solve it again.
  if [[ -f $dir/results.jsonl ]]; then
    whole_lines "$dir/results.jsonl" | not_in "$dir"/shard-*.jsonl | add_to "$dir/.solved-by-merge"
  else
    rm -f "$dir/.solved-by-merge"
  fi
  array=$(sbatch --parsable --array="1-$shards" --output="${dir//%/%%}/shard-%a.log" "$0" --task "$@")
  # A shard with undecided puzzles exits 3, so the merge must not wait for success.
  merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="${dir//%/%%}/merge.log" "$0" --merge "$@")
  echo "Submitted the shards and the merge. To stop both: scancel ${merge%%;*} ${array%%;*}"
}

task() {
  local shards=$1 dir=$2 output=$2/shard-$SLURM_ARRAY_TASK_ID.jsonl
  shift 2
  whole_lines "$dir/.solved-by-merge" | add_to "$output"
  # Cancel and requeue send SIGTERM, which reaches pipscp only in the place of this shell.
  exec pipscp batch --shard "$SLURM_ARRAY_TASK_ID/$shards" -o "$output" "$@"
}

merge() {
  local shards=$1 dir=$2 i before_dashes=()
  shift 2
  for ((i = 1; i <= shards; i++)); do
    whole_lines "$dir/shard-$i.jsonl"
  done | add_to "$dir/results.jsonl" --backup=numbered
  # The shards have retried, so --retry=false must follow the user's flags. After a -- it would be a path.
  while [[ $# -gt 0 && $1 != -- ]]; do
    before_dashes+=("$1")
    shift
  done
  # This solves what a lost shard left undone, and prints the summary of all.
  exec pipscp batch -o "$dir/results.jsonl" ${before_dashes[@]+"${before_dashes[@]}"} --retry=false "$@"
}

# A -- in front of SHARDS or DIR holds for the paths too.
if [[ ${1-} == -- ]]; then
  set -- "${@:2:2}" -- "${@:4}"
elif [[ ${2-} == -- ]]; then
  set -- "$1" "${@:3:1}" -- "${@:4}"
fi

if [[ ${1-} == --task || ${1-} == --merge ]]; then
  "${1#--}" "$2" "${3/#-/./-}" "${@:4}" # a DIR such as -x must not be taken for a flag
elif [[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ && ${*:3} != -- ]]; then
  submit "$1" "${2/#-/./-}" "${@:3}"
else
  echo "usage: $0 SHARDS DIR PATH... [flags of pipscp batch] [-- PATH...]" >&2
  exit 2
fi
