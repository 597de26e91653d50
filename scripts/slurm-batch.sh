#!/usr/bin/env bash
# Runs "pipscp batch" as a Slurm array, and merges the shards into DIR/results.jsonl.
#
#   scripts/slurm-batch.sh SHARDS DIR PATH... [flags of pipscp batch]
#
# Run it on a login node, with pipscp on the PATH. The same command again goes on from where the
# last one stopped. Put your cluster's options in the lines below, or in SBATCH_* variables.
#SBATCH --job-name=pipscp
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

submit() {
  local shards=$1 dir=$2 array merge
  mkdir -p -- "$dir"
  array=$(sbatch --parsable --array="1-$shards" --output="${dir//%/%%}/shard-%a.log" "$0" --task "$@")
  # A shard with undecided puzzles exits 3, so the merge must not wait for success.
  merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="${dir//%/%%}/merge.log" "$0" --merge "$@")
  echo "Submitted the shards and the merge. To stop both: scancel ${merge%%;*} ${array%%;*}"
}

task() {
  local shards=$1 dir=$2
  shift 2
  # Cancel and requeue send SIGTERM, which reaches pipscp only in the place of this shell.
  exec pipscp batch --shard "$SLURM_ARRAY_TASK_ID/$shards" -o "$dir/shard-$SLURM_ARRAY_TASK_ID.jsonl" "$@"
}

merge() {
  local shards=$1 dir=$2 i
  shift 2
  for ((i = 1; i <= shards; i++)); do
    if [[ -f $dir/shard-$i.jsonl ]]; then
      head -n "$(wc -l <"$dir/shard-$i.jsonl")" "$dir/shard-$i.jsonl" # without a torn last line
    fi
  done >"$dir/.merging"
  if ! cmp -s "$dir/.merging" "$dir/results.jsonl"; then
    mv --backup=numbered "$dir/.merging" "$dir/results.jsonl"
  fi
  rm -f "$dir/.merging"
  # This solves what a lost shard left undone, and prints the summary of all.
  exec pipscp batch -o "$dir/results.jsonl" "$@" --retry=false
}

if [[ ${1-} == --task || ${1-} == --merge ]]; then
  "${1#--}" "${@:2}"
elif [[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]]; then
  submit "$@"
else
  echo "usage: $0 SHARDS DIR PATH... [flags of pipscp batch]" >&2
  exit 2
fi
