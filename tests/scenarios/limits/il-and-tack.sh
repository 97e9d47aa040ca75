# Large IL assembles, and past a limit ilasm, ildasm and Tack say which.
ulimit -v 4000000

echo ".assembly a {} .method void M() { .locals ($(run_of 5000 '[@] int32[] v@, ') int8 last) ret }" >locals.il
ferrule ilasm /dll locals.il
expect_mention 'int8 V_5000' ferrule ildasm locals.dll

# What ilasm accepts, ildasm can read.
echo ".assembly a {} .field int32$(run_of 250 '*') F" >deep.il
ferrule ilasm /dll deep.il
ferrule ildasm /out:deep-again.il deep.dll
echo ".assembly a {} .field int32$(run_of 300 '*') F" >deep.il
expect_failure_mentioning 'nested too deeply' ferrule ilasm /dll deep.il

# The file holds the name once, and its listing would hold it 10,000 times.
echo ".assembly a {} .class $(run_of 10000 'Abcdefghij') { .method void M() { $(run_of 10000 'ldtoken .this ') } }" >shared.il
ferrule ilasm /dll shared.il
expect_failure_mentioning 'larger than the limit' ferrule ildasm shared.dll

echo text >notes.txt
echo '.assembly a { .hash algorithm 0x800C } .file nometadata notes.txt' >hashed.il
expect_failure_mentioning "needs its '.hash'" ferrule ilasm /dll hashed.il

echo "let f(x: $(run_of 6000 '() -> ') int) = 1" >arrows.tack
expect_failure_mentioning 'TK0009' ferrule compile /t:library arrows.tack
echo 'let x = 1.0e999' >infinite.tack
expect_failure_mentioning 'too large' ferrule compile /t:library infinite.tack
