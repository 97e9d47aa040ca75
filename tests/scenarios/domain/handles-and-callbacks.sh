# A handle that crosses stands for the receiver's own member, and C calls a delegate in the domain that made it.

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
public class App : MarshalByRefObject {
    delegate int Question();
    delegate int SameQuestion();
    public static int Number;
    public IntPtr Offer() => Marshal.GetFunctionPointerForDelegate(Where);
    static readonly Question Where = () => AppDomain.CurrentDomain.Id;
    static object[] Handles() => new object[] {
        typeof(App).TypeHandle, typeof(App).GetMethod("Offer").MethodHandle, typeof(App).GetField("Number").FieldHandle, default(RuntimeTypeHandle),
    };
    public object[] HandlesThere() => Handles();

    static void Main() {
        AppDomain other = AppDomain.CreateDomain("other");
        var there = (App)other.CreateInstanceAndUnwrap("app", "App");
        for (int i = 0; i < Handles().Length; i++) Console.WriteLine(Handles()[i].Equals(there.HandlesThere()[i]));
        try { System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(default(RuntimeTypeHandle)); }
        catch (ArgumentException) { Console.WriteLine("no type"); }
        try { default(RuntimeMethodHandle).GetFunctionPointer(); }
        catch (ArgumentException) { Console.WriteLine("no method"); }
        Console.WriteLine(Marshal.GetDelegateForFunctionPointer<Question>(there.Offer())() == other.Id);

        // The C functions of delegates that have died are used again, and those of the living are not.
        IntPtr kept = Marshal.GetFunctionPointerForDelegate(Where);
        var functions = new HashSet<IntPtr>();
        int wrong = 0;
        for (int i = 0; i < 10000; i++) {
            int answer = i;
            Question question = () => answer;
            IntPtr function = Marshal.GetFunctionPointerForDelegate(question);
            functions.Add(function);
            if (Marshal.GetDelegateForFunctionPointer<SameQuestion>(function)() != i) wrong++;
            GC.KeepAlive(question);
            if (i % 500 == 0) GC.Collect();
        }
        Console.WriteLine(wrong + " wrong, few: " + (functions.Count < 3000) + ", kept: " + !functions.Contains(kept));
    }
}
EOF
ferrule csc app.cs
expect_output ferrule run app.exe <<'EOF'
True
True
True
True
no type
no method
True
0 wrong, few: True, kept: True
EOF
