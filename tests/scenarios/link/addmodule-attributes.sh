# A module's assembly attributes reach the manifest of the assembly that adds it, unless the source has its own.

cat >part.cs <<'EOF'
using System.Reflection;
[assembly: AssemblyVersion("2.3.4.5"), AssemblyTitle("from the module"), AssemblyCompany("module"), Mark(7)]
public class MarkAttribute : System.Attribute {
    public int Value;
    public MarkAttribute(int value) { Value = value; }
}
EOF
cat >app.cs <<'EOF'
using System;
using System.Reflection;
[assembly: AssemblyCompany("source")]
class App {
    static T One<T>() { return (T)(object)Attribute.GetCustomAttribute(typeof(App).Assembly, typeof(T)); }
    static void Main() {
        Console.WriteLine(typeof(App).Assembly.GetName().Version + " " + One<MarkAttribute>().Value);
        Console.WriteLine(One<AssemblyTitleAttribute>().Title + ", " + One<AssemblyCompanyAttribute>().Company);
    }
}
EOF
ferrule csc /t:module part.cs
ferrule csc /addmodule:part.netmodule app.cs
expect_output_here_and_on_mono app.exe <<'EOF'
2.3.4.5 7
from the module, source
EOF
