# Random programs print the same at every tier.

FERRULE_JIT_VERIFY=1 expect_output "${0%/*}/../../random/run" 1 100 first hot tiered <<<'100 programs, 0 differences'
