# A traced reference keeps an assembly in the GAC; cultures and files sit side by side; a later format is left alone.

echo text >notes.txt
ferrule sn -k key.snk
ferrule al /link:notes.txt /keyfile:key.snk /out:Notes.dll
ferrule al /embed:notes.txt /keyfile:key.snk /culture:de /out:de/Notes.dll
ferrule gacutil /ir Notes.dll OPAQUE one 'First user'
ferrule gacutil /i Notes.dll /r FILEPATH /opt/two.exe 'Second user'
ferrule gacutil /i de/Notes.dll
expect_mention 'items = 2' ferrule gacutil /l notes
expect_mention 'Second user' ferrule gacutil /lr
ferrule gacutil /u 'Notes, Culture=de'

expect_failure_mentioning 'First user' ferrule gacutil /u Notes
expect_failure_mentioning 'no such reference' ferrule gacutil /ur Notes OPAQUE three 'Stranger'
ferrule gacutil /ur Notes OPAQUE one 'First user'
expect_mention 'Notes, Version' ferrule gacutil /l
ferrule gacutil /ur Notes FILEPATH /opt/two.exe 'Second user'
expect_mention 'items = 0' ferrule gacutil /l
[[ -z $(find "$FERRULE_HOME" -name 'notes*') ]]

echo 2 >"$FERRULE_HOME/gac/.format"
expect_failure_mentioning 'format 2' ferrule gacutil /i Notes.dll
expect_failure_mentioning 'format 2' ferrule gacutil /l
