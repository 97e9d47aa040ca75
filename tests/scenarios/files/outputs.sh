# No output replaces an input that is spelled differently, and a full disk is an error like any other.

echo '.assembly a {} .mresource public notes.txt {}' >a.il
echo text >notes.txt
mkdir out
ferrule ilasm /dll '/output:out\a.dll' a.il
ferrule ildasm 'out\a.dll' '/out:out\a.il'
[[ -f out/a.dll && -f out/a.il ]]
sums=$(cksum a.il notes.txt out/a.dll)
expect_failure_mentioning 'written over' ferrule ildasm OUT/A.DLL /out:out/a.dll
expect_failure_mentioning 'written over' ferrule ilasm /dll A.IL /output:a.il
expect_failure_mentioning 'written over' ferrule ilasm /dll a.il /output:notes.txt
[[ $(cksum a.il notes.txt out/a.dll) == "$sums" ]]

to_full_disk() { ferrule "$@" >/dev/full; }
for command in --help 'al --help' 'gacutil /cdl' 'ngen display' 'new hello'; do
  expect_failure_mentioning 'cannot write the output' to_full_disk $command
done
