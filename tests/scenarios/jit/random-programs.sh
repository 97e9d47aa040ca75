# Random programs print the same at every tier. SEED and COUNT choose another batch.

ferrule csc -out:generate.exe "${0%/*}/../../random/generate.cs"
ferrule run generate.exe "${SEED:-1}" "${COUNT:-60}" >random.cs
ferrule csc -optimize -warn:0 -out:random.exe random.cs

export FERRULE_JIT_VERIFY=1
FERRULE_TIER=unoptimized ferrule run random.exe >expected
(($(wc -l <expected) == ${COUNT:-60})) || fail 'a program printed nothing'
expect_output ferrule run random.exe <expected
FERRULE_TIER=hot expect_output ferrule run random.exe <expected
FERRULE_TIER=first expect_output ferrule run random.exe <expected
