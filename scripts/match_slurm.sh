#!/bin/sh
# Plays a match as a Slurm job array, a shard for each task. A task that is requeued goes on where it was.
#
#   job=$(sbatch --parsable --array=1-16 scripts/match_slurm.sh run self self:blind --games 4000 --nodes 5000)
#   sbatch --dependency=afterok:$job --wrap 'cardsharp merge run/shard-*.pgn --out run/all.pgn'
#
# The folder must be on a shared file system. CARDSHARP names the binary. To run some tasks of the array again,
# set SHARDS to its original size.
#
#SBATCH --job-name=cardsharp
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=512M
#SBATCH --requeue
set -eu

if [ "$#" -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=1-SHARDS $0 FOLDER ENGINE ENGINE [match options]" >&2
    exit 2
fi
folder=$1
shift

mkdir -p "$folder"
exec "${CARDSHARP:-cardsharp}" match "$@" --concurrency "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --out "$folder/shard-$SLURM_ARRAY_TASK_ID.pgn" --resume
