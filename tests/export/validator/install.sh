#!/usr/bin/env bash
# Installs the pinned glTF validator into the folder named, unless it is there already.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
mkdir -p "$1"
cd "$1"
cp "$here"/{package.json,package-lock.json,validate.js} .
if cmp -s package-lock.json node_modules/installed.json; then exit 0; fi
npm ci --ignore-scripts --no-audit --no-fund
cp package-lock.json node_modules/installed.json
