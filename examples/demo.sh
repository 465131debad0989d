#!/usr/bin/env bash
# Takes a reworded skill through a canary and back, on a scratch server. Needs skilld and skillctl
# on PATH; `./dev demo` sees to that.
set -euo pipefail

scratch=$(mktemp -d)
cp -r "$(dirname "$0")/skills" "$scratch"
cd "$scratch"
unset "${!SKILLD_@}"

touch log
skilld --data-dir data --listen 127.0.0.1:0 2>log &
server=$!
trap 'kill $server 2>/dev/null && wait $server; rm -rf "$scratch"' EXIT
until SKILLD_ADDR=$(grep -o '127\.0\.0\.1:[0-9]*' log); do
  kill -0 $server 2>/dev/null || { cat log >&2 && exit 1; }
  sleep 0.05
done
export SKILLD_ADDR SKILLD_DATA_DIR=$scratch/data
echo "skilld is listening on $SKILLD_ADDR"

run() {
  printf '\n$ skillctl %s\n' "$*"
  skillctl "$@"
}

show_split() {
  printf '\n10,000 users ask for send-email:\n'
  seq -f '{"userId": "user-%g", "skills": ["send-email"], "view": "VIEW_SUMMARY"}' 10000 |
    skillctl resolve --requests - | grep -o '"version": *"[^"]*"' | cut -d '"' -f 4 | sort | uniq -c |
    awk '{ bar = sprintf("%" int($1 / 250) "s", ""); gsub(/ /, "#", bar)
           printf "  %s %6d %5.1f%%  %s\n", $2, $1, $1 / 100, bar }'
}

run publish skills --release

printf '\nSomeone rewords the description of send-email, and calls it 1.1.0.\n'
sed -i -e 's/^version: .*/version: 1.1.0/' -e 's/^description: .*/description: Handle email./' \
  skills/send-email/SKILL.md
run publish skills/send-email
run rollout send-email@1.1.0
show_split
run promote send-email
show_split
run rollback send-email --reason too-vague
show_split
run status send-email
