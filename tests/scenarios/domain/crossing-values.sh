# Pointers, the library's hidden classes and tables that are keyed by identity cross whole.

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
[Serializable] class Plain { public IntPtr Address = (IntPtr)7; }
public class App : MarshalByRefObject {
    public object Echo(object value) => value;
    public bool HasItsKey(Dictionary<object, int> table, object key) => table.ContainsKey(key);
    public string CultureSeenByAnother() {
        Thread visitor = Thread.CurrentThread;
        return System.Threading.Tasks.Task.Factory.StartNew(() => visitor.CurrentCulture.Name,
            System.Threading.Tasks.TaskCreationOptions.LongRunning).Result;
    }
    static void Main() {
        var there = (App)AppDomain.CreateDomain("other").CreateInstanceAndUnwrap("app", "App");
        Console.WriteLine(there.Echo((IntPtr)5) + " " + there.Echo((UIntPtr)6u) + " " + ((Plain)there.Echo(new Plain())).Address);
        Console.WriteLine(((Encoding)there.Echo(Encoding.UTF8)).GetByteCount("é"));
        Console.WriteLine(((StringComparer)there.Echo(StringComparer.OrdinalIgnoreCase)).Equals("a", "A"));
        foreach (object key in new object[] { there, new App(), new Plain() })
            lock (key) Console.WriteLine(there.HasItsKey(new Dictionary<object, int> { { key, 1 } }, key));
        Console.WriteLine(((Regex)there.Echo(new Regex("a+b", RegexOptions.IgnoreCase))).Match("xAAB"));
        Console.WriteLine(string.Join(",", (LinkedList<Version>)there.Echo(new LinkedList<Version>(new[] { new Version(1, 2), new Version(3, 4) }))));
        var kept = new Plain();
        var pair = (object[])there.Echo(new object[] { new WeakReference<Plain>(kept), kept });
        Console.WriteLine(((WeakReference<Plain>)pair[0]).TryGetTarget(out kept) && kept == pair[1]);
        var thread = new Thread(() => Console.WriteLine("[" + there.CultureSeenByAnother() + "]")) { CurrentCulture = new CultureInfo("de") };
        thread.Start();
        thread.Join();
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
AAB
1.2,3.4
True
[]
EOF
