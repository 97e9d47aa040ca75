# ildasm puts embedded resources beside its listing, under names that lead nowhere else, and ilasm embeds them again.

mkdir -p work/listing && cd work
echo plain >plain.txt
echo sneaky >sneaky.txt
cat >app.cs <<'EOF'
class App {
    static void Main() {
        var own = typeof(App).Assembly;
        foreach (var name in own.GetManifestResourceNames())
            System.Console.WriteLine(name + " " + new System.IO.StreamReader(own.GetManifestResourceStream(name)).ReadLine());
    }
}
EOF
ferrule csc /resource:plain.txt /resource:sneaky.txt,../escaped app.cs
ferrule ildasm /out:listing/app.il app.exe
[[ ! -e escaped ]]
ferrule ilasm listing/app.il
expect_output peer run listing/app.exe <<'EOF'
plain.txt plain
../escaped sneaky
EOF

echo mine >listing/plain.txt
expect_failure_mentioning 'plain\.txt' ferrule ildasm /out:listing/app.il app.exe
expect_output cat listing/plain.txt <<<mine

echo ".assembly a {} .mresource public '../sneaky.txt' {}" >listing/reach.il
expect_failure_mentioning 'reach\.il\(1,[0-9]+\).*plain file name' ferrule ilasm /dll listing/reach.il
head -c 900 app.exe >cut.exe
expect_failure_mentioning 'cut\.exe' ferrule ildasm cut.exe

# Win32 resources make the trip through a .res file.
echo '<assembly/>' >app.manifest
ferrule csc /win32manifest:app.manifest /out:native.exe app.cs
ferrule ildasm /out:native.il native.exe
ferrule ilasm /resource:native.res /output:again.exe native.il
ferrule ildasm /out:again.il again.exe
grep -q '<assembly/>' again.res
cmp native.res again.res
