# Text files give the same output however an editor saved them, and wherever they lie.

mkdir -p clean/lib
cd clean
cat >Lib.cs <<'EOF'
public class Lib {
    // The line break inside a verbatim string would be part of its value, so there is none.
    public static string Text() { return "déjà vu"; }
}
EOF
cat >App.vb <<'EOF'
Module App
    Sub Main()
        Dim table = New System.Resources.ResourceManager("Words", GetType(Marker).Assembly)
        Console.WriteLine([Lib].Text() & " " & _
            table.GetString("Greeting") & " " & Raw.Text())
    End Sub
End Module
Class Marker
End Class
EOF
cat >Raw.il <<'EOF'
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly Raw {}
.class public Raw extends [mscorlib]System.Object { // a comment
  .method public static string Text() { ldstr "naïve" ret }
}
EOF
printf '# a comment\nGreeting=Grüß dich\n' >Words.txt
cat >More.resx <<'EOF'
<?xml version="1.0"?>
<root>
  <data name="Lines" xml:space="preserve"><value>süß
sauer</value></data>
</root>
EOF
printf '%s\n' '# references' '/r:LIB\lib.DLL' '/r:lib\Raw.dll /res:Words.resources' '"App.vb"' >app.rsp
write_config App.exe.config <<<'<probing privatePath="absent;.\LIB\" /> <!-- größer -->'
printf 'format = 1\n# größer\n[assembly.Lib]\nsources = ["Lib.cs"]\n' >ferrule.toml
texts=(*.*)
cd ..

builds() (
  cd "$1"
  ferrule csc /t:library /out:lib/Lib.dll Lib.cs
  ferrule ilasm /dll /output:lib/Raw.dll Raw.il
  ferrule resgen Words.txt Words.resources
  ferrule resgen More.resx More.resources
  ferrule vbc @app.rsp /out:App.exe
  ferrule build
  expect_output ferrule run App.exe <<<'déjà vu Grüß dich naïve'
  for output in lib/Lib.dll lib/Raw.dll Words.resources More.resources App.exe bin/Lib.dll; do
    cmp $output ../clean/$output
  done
)
# saved FOLDER FILTER...
saved() {
  mkdir -p "$1/lib"
  for text in "${texts[@]}"; do "${@:2}" <"clean/$text" >"$1/$text"; done
  builds "$1"
}
with_mark() { printf '\ufeff' && cat; }
crlf() { sed 's/$/\r/'; }
utf16() { with_mark | crlf | iconv -f UTF-8 -t "$1"; }

builds clean
saved mark with_mark
saved crlf crlf
saved little-endian utf16 UTF-16LE
saved big-endian utf16 UTF-16BE
saved unended head -c -1
saved 'Mes données (2)' cat

mkdir -p upper/lib
for text in "${texts[@]}"; do cp "clean/$text" "upper/${text^^}"; done
builds upper

# Bytes of another encoding are never guessed at.
mkdir western && cd western
for text in Lib.cs Raw.il Words.txt; do iconv -f UTF-8 -t CP1252 <../clean/$text >$text; done
expect_failure_mentioning 'Lib.cs\(3\).*/codepage' ferrule csc /t:library Lib.cs
expect_failure_mentioning 'Raw.il\(4\).*/codepage' ferrule ilasm /dll Raw.il
expect_failure_mentioning 'Words.txt\(2\).*/codepage' ferrule resgen Words.txt
ferrule csc /t:library /codepage:1252 Lib.cs
ferrule ilasm /dll /codepage:1252 Raw.il
ferrule resgen /codepage:1252 Words.txt
cmp Lib.dll ../clean/lib/Lib.dll
cmp Raw.dll ../clean/lib/Raw.dll
cmp Words.resources ../clean/Words.resources

echo 'Plain=text' | iconv -t UTF-16LE >Unmarked.txt
expect_failure_mentioning 'Unmarked.txt\(1\).*/codepage' ferrule resgen Unmarked.txt
ferrule resgen /codepage:1200 Unmarked.txt
