# inspect shows a file as a tree or as JSON; ildasm /source puts source lines among the IL.

cat >Lib.cs <<'EOF'
namespace Shop {
    public class Till : System.IDisposable {
        public int Total(int price) {
            return price * 3;
        }
        public void Dispose() {}
    }
}
EOF
echo text >notes.txt
ferrule sn -k key.snk
ferrule csc /t:module /debug Lib.cs
ferrule al Lib.netmodule /embed:notes.txt /keyfile:key.snk /delaysign /version:1.2 /company:Acme /out:Shop.dll

expect_status 0 ferrule inspect --members Shop.dll
for fact in 'Shop, Version=1.2.0.0' 'strong name: delay-signed' 'format: PE32$' 'runtime: v4.0.30319' '#Strings: [0-9]' \
  'Company.*Acme' '─ Lib.netmodule' '─ notes.txt' '─ Shop.Till' 'IDisposable' 'Total\(int32\) : int32'; do
  mentions "$fact" || fail "no '$fact' in: $output"
done
ferrule sn -R Shop.dll key.snk
ferrule inspect --json Shop.dll | python3 -c '
import json, sys
report = json.load(sys.stdin)
assert report["signatures"]["strong_name"] == "valid" and report["resources"][0]["size"] == 5
assert [(it["name"], it["module"]) for it in report["types"]] == [("Shop.Till", "Lib.netmodule")]'
expect_failure_mentioning 'notes.txt.*not a PE file' ferrule inspect notes.txt

expect_mention '// Lib.cs:4: return price \* 3;' ferrule ildasm /source Lib.netmodule
# A PDB may name any path, so sources come only from below the folder that the user chose.
mkdir elsewhere
expect_mention 'price \* 3' ferrule inspect --html Shop.dll
expect_no_mention 'price \* 3' ferrule inspect --html --sources elsewhere Shop.dll
