# Being killed, running out of room, or twenty installs at once leave every file and the GAC whole.

ferrule sn -k key.snk
for build in 1 2; do
  mkdir $build
  head -c 2000000 /dev/urandom >$build/data.bin
  ferrule al /link:$build/data.bin /embed:$build/data.bin,copy /keyfile:key.snk /out:$build/Big.dll
done
ferrule al /embed:1/data.bin /keyfile:key.snk /delaysign /out:delayed.dll
ferrule al /embed:1/data.bin /keyfile:key.snk /out:linked.dll
cp linked.dll first.dll
cp delayed.dll signed.dll
ferrule sn -R signed.dll key.snk
ferrule gacutil /i 1/Big.dll

gac_is_whole() {
  local folder=$FERRULE_HOME/gac/big content
  expect_mention 'items = 1' ferrule gacutil /l
  content=$(sed -n 's/^content=//p' "$folder"/*.entry)
  diff -r 1 "$folder/$content" -x '.ferrule-*' || diff -r 2 "$folder/$content" -x '.ferrule-*'
}
# interrupted COMMAND...: runs the three tools under COMMAND, then checks that each output is old or new.
interrupted() {
  cp delayed.dll resigned.dll
  "$@" "$FERRULE" gacutil /i $((++round % 2 + 1))/Big.dll /f || true
  "$@" "$FERRULE" al /embed:2/data.bin /keyfile:key.snk /out:linked.dll || true
  "$@" "$FERRULE" sn -R resigned.dll key.snk || true
  gac_is_whole
  ferrule sn -vf linked.dll
  cmp resigned.dll delayed.dll || cmp resigned.dll signed.dll
}
round=0

# A size limit kills a process in the middle of a write or, with the signal ignored, fails the write as a full disk does.
interrupted bash -c 'ulimit -c 0 -f 500; exec "$@"' -
interrupted bash -c 'trap "" XFSZ; ulimit -f 500; exec "$@"' -
cmp linked.dll first.dll
for milliseconds in 01 02 03 04 05 06 08 10 13 16 20 25 30 40; do
  interrupted timeout -s KILL 0.0$milliseconds
done

installs=()
for n in {1..20}; do
  ferrule gacutil /ir $((n % 2 + 1))/Big.dll OPAQUE $n user /f &
  installs+=($!)
done
for install in "${installs[@]}"; do wait "$install"; done
gac_is_whole
[[ $(ferrule gacutil /lr | grep -c OPAQUE) == 20 && $(find "$FERRULE_HOME/gac/big" -type f ! -name '.*' | wc -l) == 3 ]]
