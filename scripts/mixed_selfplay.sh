#!/usr/bin/env bash
# Plays 2,000 quick games with mixed levels, handicaps, strengths and clocks, and fails on any forfeit.
# Usage: mixed_selfplay.sh BINARY FOLDER. The records stay in FOLDER, and a second run resumes them.
set -euo pipefail
binary=$1 folder=$2 seed=0
mkdir -p "$folder"

play() {
  local games=$1
  shift
  for draw in 2,2 1,2 3,1 0,2; do
    seed=$((seed + 1))
    "$binary" selfplay --games "$games" --draw "$draw" --seed "$seed" --out "$folder/$seed.pgn" --resume --json "$@" |
      grep -F '"forfeits":[0,0]' >/dev/null
  done
}

play 30 --level beginner --tc 0.4+0.005 --time-trouble 0.15
play 10 --level intermediate --tc 0.6+0.01 --time-trouble 0.3
play 2 --level expert --tc 3+0 --time-trouble 0
play 20 --level beginner --movetime 2
play 30 --level expert --nodes 50
play 100 --level intermediate --nodes 50 --option 1:UCI_Elo=1200
play 150 --level beginner --nodes 50 --option 1:UCI_Elo=400 --option 2:UCI_Elo=800
play 158 --level beginner --nodes 30
echo "2000 games, and no forfeit"
