# System.Reflection.Metadata reads our PDBs: checksums, #line and #ExternalSource, constants, imports, and those of IL.

cat >dump.cs <<'EOF'
using System;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Security.Cryptography;
using System.Text;

var pdb = MetadataReaderProvider.FromPortablePdbStream(File.OpenRead(args[0])).GetMetadataReader();
string Name(DocumentHandle handle) => pdb.GetString(pdb.GetDocument(handle).Name);
string Text(BlobHandle handle) => Encoding.UTF8.GetString(pdb.GetBlobBytes(handle));
foreach (var handle in pdb.Documents) {
    var hash = pdb.GetBlobBytes(pdb.GetDocument(handle).Hash);
    bool matches = hash.Length > 0 && hash.SequenceEqual(SHA256.HashData(File.ReadAllBytes(Name(handle))));
    Console.WriteLine($"{Name(handle)} {(matches ? pdb.GetGuid(pdb.GetDocument(handle).HashAlgorithm) : "unchecked")}");
}
foreach (var import in pdb.ImportScopes.SelectMany(scope => pdb.GetImportScope(scope).GetImports()))
    Console.WriteLine($"{import.Kind} {Text(import.Alias)}={(import.Kind.ToString().EndsWith("Type") ? "type" : Text(import.TargetNamespace))}");
foreach (var handle in pdb.MethodDebugInformation) {
    var points = pdb.GetMethodDebugInformation(handle).GetSequencePoints().ToList();
    if (points.Count == 0) continue;
    Console.WriteLine(string.Join(" ", points.Select(it => it.IsHidden ? "hidden" : $"{Name(it.Document)}:{it.StartLine}")));
    foreach (var scope in pdb.GetLocalScopes(handle).Select(pdb.GetLocalScope)) {
        foreach (var local in scope.GetLocalVariables().Select(pdb.GetLocalVariable))
            Console.WriteLine($"  {pdb.GetString(local.Name)} in slot {local.Index}");
        foreach (var constant in scope.GetLocalConstants().Select(pdb.GetLocalConstant))
            Console.WriteLine($"  {pdb.GetString(constant.Name)} = {Convert.ToHexString(pdb.GetBlobBytes(constant.Signature))}");
    }
}
EOF
peer netcsc dump.cs
dump() { peer coreclr dump.exe "$1" | sed 's/= 11../= valuetype /'; }

printf '\xef\xbb\xbf' >app.cs
cat >>app.cs <<'EOF'
using System;
using Text = System.Text;
using static System.Math;
class App {
    static void Main() {
        const short Small = -2; const string Word = "é", None = null; const decimal Price = -1.5m;
        int value = Abs(Small);
#line 100 "rules.txt"
        value++;
#line hidden
        value++;
#line default
        Console.WriteLine(value + Word + None + Price);
    }
}
EOF
ferrule csc /debug app.cs
expect_output dump app.pdb <<'EOF'
app.cs 8829d00f-11b8-4213-878b-770e8597ac16
rules.txt unchecked
ImportNamespace =System
AliasNamespace Text=System.Text
ImportType =type
app.cs:7 rules.txt:100 hidden app.cs:13 app.cs:14
  value in slot 0
  Small = 06FEFF
  Word = 0EE900
  None = 1C
  Price = valuetype 810F0000000000000000000000
EOF
ferrule csc /debug /t:module app.cs /out:part.netmodule
ferrule al /merge /t:exe /main:App.Main /out:merged.exe part.netmodule
expect_output dump merged.pdb < <(dump app.pdb)

cat >page.vb <<'EOF'
Imports IO = System.IO
Module Page
    Sub Main()
        Const Day As Date = #1/2/2000#
        Dim text = Day.Year.ToString()
#ExternalSource ("page.aspx", 7)
        Console.WriteLine(text)
        Throw New InvalidOperationException()
#End ExternalSource
    End Sub
End Module
EOF
ferrule vbc /debug page.vb
expect_output dump page.pdb <<'EOF'
page.aspx unchecked
AliasNamespace IO=System.IO
ImportNamespace =System
ImportNamespace =Microsoft.VisualBasic
ImportNamespace =System.Linq
page.aspx:7 page.aspx:8
  text in slot 2
  Day = valuetype 00004E72CB22C108
EOF
expect_failure_mentioning 'in page.aspx:line 8' ferrule run page.exe

cat >bare.il <<'EOF'
.assembly bare {}
.method static void Main() {
  .entrypoint
  .locals init (int32 outer)
  ldc.i4.7
  stloc outer
  {
    .locals (string inner)
    ldstr "text"
    stloc inner
    break
  }
  call void Generated()
  ret
}
.method static void Generated() {
  .line 3,3 : 5,9 'toy.src'
  nop
  .line 0xfeefee
  nop
  .line 4
  ret
}
EOF
ferrule ilasm /debug bare.il
expect_output dump bare.pdb <<'EOF'
bare.il 8829d00f-11b8-4213-878b-770e8597ac16
toy.src unchecked
bare.il:5 bare.il:6 bare.il:9 bare.il:10 bare.il:11 bare.il:13 bare.il:14
  outer in slot 0
  inner in slot 1
toy.src:3 hidden toy.src:4
EOF
expect_mention 'inner="text"' ferrule cordbg bare.exe '!go' '!print'
expect_mention 'Generated at toy.src:3' ferrule cordbg bare.exe '!break toy.src:3' '!go 2'
expect_mention '// app.cs:7: int value = Abs' ferrule ildasm /source app.exe
