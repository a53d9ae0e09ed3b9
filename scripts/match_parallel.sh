#!/bin/sh
# Plays a match in shards with GNU parallel, and merges them. Run it again to go on after an interruption.
#
#   scripts/match_parallel.sh FOLDER SHARDS ENGINE ENGINE [match options]
#   scripts/match_parallel.sh run 4 self self:blind --games 400 --nodes 5000
#
# CARDSHARP names the binary. GNU parallel takes more options from PARALLEL, such as "--jobs 2", or
# "--sshloginfile hosts --workdir ." for machines that share the folder.
set -eu

if [ "$#" -lt 4 ]; then
    echo "usage: $0 FOLDER SHARDS ENGINE ENGINE [match options]" >&2
    exit 2
fi
cardsharp=${CARDSHARP:-cardsharp}
folder=$1
shards=$2
shift 2

mkdir -p "$folder"
seq "$shards" | parallel --quote --line-buffer --tagstring 'shard {}' \
    "$cardsharp" match "$@" --shard "{}/$shards" --out "$folder/shard-{}.pgn" --resume >/dev/null
rm -f "$folder/all.pgn"
"$cardsharp" merge "$folder"/shard-*.pgn --out "$folder/all.pgn"
