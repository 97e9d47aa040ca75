#!/bin/sh
# Developers build with the public key alone, and the key's owner signs at release.
set -eu
source=$(realpath "$(dirname "$0")")/Vault.cs
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export FERRULE_HOME="$scratch/home"

ferrule sn -q -k secret.snk
ferrule sn -q -p secret.snk public.snk
ferrule csc /delaysign+ /keyfile:public.snk "$source"
ferrule run Vault.exe 2>/dev/null || echo 'Delay-signed, it is refused.'

echo 'On the skip list:'
ferrule sn -q -Vr Vault.exe
ferrule run Vault.exe
ferrule sn -q -Vx

echo 'Signed for release:'
ferrule sn -q -R Vault.exe secret.snk
ferrule run Vault.exe
