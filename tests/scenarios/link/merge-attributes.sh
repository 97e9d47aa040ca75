# mcs names the types of other modules in attribute arguments by an assembly that merging does not make.

cat >Base.cs <<'EOF'
using System;
namespace N { public class Part<T> { public class Inner {} } public enum Size : byte { Small, Large } }
public class Note : Attribute {
    public object[] Values;
    public N.Size Size;
    public Note(params object[] values) { Values = values; }
}
EOF
cat >Start.cs <<'EOF'
using System;
using System.Collections.Generic;
using N;
[Note(typeof(Part<Size>.Inner[]), typeof(List<Size>), Size.Large, DayOfWeek.Friday,
    "Note, Start, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null", Size = Size.Large)]
class Start {
    static void Main() {
        var note = (Note)typeof(Start).GetCustomAttributes(false)[0];
        foreach (var value in note.Values) Console.WriteLine(value);
        Console.WriteLine(note.Size);
    }
}
EOF
ferrule csc /t:module Base.cs
peer mcs -t:module -addmodule:Base.netmodule -out:Start.netmodule Start.cs
ferrule al /merge Base.netmodule Start.netmodule /t:exe /out:app.exe
for runtime in 'ferrule run' 'peer run' 'peer coreclr'; do
  expect_output $runtime app.exe <<'EOF'
N.Part`1+Inner[N.Size][]
System.Collections.Generic.List`1[N.Size]
Large
Friday
Note, Start, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null
Large
EOF
done
