# A private key is its owner's alone and is never overwritten; a container stands in for its file.

echo text >notes.txt
ferrule sn -k key.snk
cp key.snk copy.snk
[[ $(stat -c %a key.snk) == 600 ]]
expect_failure_mentioning 'exists' ferrule sn -k key.snk
expect_failure_mentioning 'private key' ferrule sn -p key.snk key.snk
expect_failure_mentioning 'private key' ferrule al /embed:notes.txt /out:key.snk
cmp key.snk copy.snk

ferrule sn -i key.snk Release
expect_failure_mentioning 'exists' ferrule sn -i key.snk release
expect_failure_mentioning 'not a path' ferrule sn -i key.snk ../escaped
ferrule sn -pc Release public.snk
ferrule al /link:notes.txt /keyname:Release /out:Now.dll
ferrule sn -vf Now.dll
ferrule al /link:notes.txt /keyfile:public.snk /delaysign /out:Later.dll

# -Ra also takes in a change to the assembly's other files.
echo changed >notes.txt
ferrule sn -Rc Later.dll Release
expect_failure_mentioning 'hash.*notes.txt' ferrule gacutil /i Later.dll
ferrule sn -Ra Later.dll key.snk
ferrule gacutil /i Later.dll

ferrule sn -d Release
expect_failure_mentioning 'no key container' ferrule sn -Rc Later.dll Release
