# Pointers, the library's hidden classes and tables that are keyed by identity cross whole.

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
using System.Text;
[Serializable] class Plain { public IntPtr Address = (IntPtr)7; }
public class App : MarshalByRefObject {
    public object Echo(object value) => value;
    public bool HasItsKey(Dictionary<object, int> table, object key) => table.ContainsKey(key);
    static void Main() {
        var there = (App)AppDomain.CreateDomain("other").CreateInstanceAndUnwrap("app", "App");
        Console.WriteLine(there.Echo((IntPtr)5) + " " + there.Echo((UIntPtr)6u) + " " + ((Plain)there.Echo(new Plain())).Address);
        Console.WriteLine(((Encoding)there.Echo(Encoding.UTF8)).GetByteCount("é"));
        Console.WriteLine(((StringComparer)there.Echo(StringComparer.OrdinalIgnoreCase)).Equals("a", "A"));
        foreach (object key in new object[] { there, new App(), new Plain() })
            lock (key) Console.WriteLine(there.HasItsKey(new Dictionary<object, int> { { key, 1 } }, key));
    }
}
EOF
ferrule csc app.cs
FERRULE_HEAP_LIMIT=256 expect_output ferrule run app.exe <<'EOF'
5 6 7
2
True
True
True
True
EOF
