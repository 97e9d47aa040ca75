# With an image, assemblies load and fail at the same moments, traces are the same, and no check is skipped.

cat >Shape.cs <<'EOF'
public class Shape { public int Sides = 3; }
EOF
cat >Square.cs <<'EOF'
public class Square : Shape { public int Size = 7; public static int Two() { return 2; } }
EOF
echo 'public class Extra { public static string Word() { return "extra"; } }' >Extra.cs
echo 'public class Part { public static int Fail(int zero) { return 1 / zero; } }' >Part.cs
cat >app.cs <<'EOF'
using System;
class App
{
    static void Main()
    {
        AppDomain.CurrentDomain.AssemblyLoad += (_, e) => Console.WriteLine("loaded " + e.LoadedAssembly.GetName().Name);
        Console.WriteLine("started");
        foreach (Func<object> step in new Func<object>[] { () => Square.Two(), () => new Square().Size, () => Extra.Word() })
        {
            try { Console.WriteLine(step()); }
            catch (Exception e) { Console.WriteLine(e.GetType().Name); }
        }
        try { Part.Fail(0); }
        catch (DivideByZeroException e) { Console.WriteLine(e.StackTrace); }
        for (int i = 0; i < 3; i++)
        {
            AppDomain domain = AppDomain.CreateDomain("other");
            domain.DoCallBack(Elsewhere);
            AppDomain.Unload(domain);
        }
    }

    static int calls;
    static void Elsewhere() { Console.WriteLine(++calls + new Square().Size); }
}
EOF
ferrule csc /t:library Shape.cs
ferrule csc /t:library /r:Shape.dll /optimize Square.cs
ferrule csc /t:library Extra.cs
ferrule csc /t:module /debug Part.cs
ferrule csc /r:Square.dll /r:Shape.dll /r:Extra.dll /addmodule:Part.netmodule /debug /optimize app.cs
is_unchanged() { expect_output ferrule run app.exe <<<"$(FERRULE_NO_IMAGES=1 ferrule run app.exe)"; }

ferrule ngen install app.exe
is_unchanged
mentions 'Part.cs:line 1' || fail "the trace has no line: $output"

# Only the layout of a class two references away changes.
sed -i 's/public int/public long First, Second; public int/' Shape.cs
ferrule csc /t:library Shape.cs
is_unchanged

mv Extra.dll hidden
expect_mention 'warning.*Extra' ferrule ngen install app.exe
is_unchanged
mentions FileNotFoundException || fail "nothing was missing: $output"
mv hidden Extra.dll
is_unchanged

# The program replaces a dependency before it first uses it.
cat >swap.cs <<'EOF'
class Swap
{
    static void Main() { System.IO.File.Copy("new/Extra.dll", "Extra.dll", true); new System.Action(Show)(); }
    static void Show() { System.Console.WriteLine(Extra.Word()); }
}
EOF
mkdir new
sed 's/"extra"/"newer"/' Extra.cs >new/Extra.cs
ferrule csc /t:library /out:new/Extra.dll new/Extra.cs
ferrule csc /r:Extra.dll /optimize swap.cs
ferrule ngen install swap.exe
expect_output ferrule run swap.exe <<<newer

# The image has inlined the unverifiable method.
cat >peek.cs <<'EOF'
class Peek
{
    static unsafe int Read(int value) { return *&value; }
    static void Main() { System.Console.WriteLine(Read(5)); }
}
EOF
ferrule csc /unsafe /optimize peek.cs
ferrule ngen install peek.exe
expect_output ferrule run peek.exe <<<5
expect_failure_mentioning VerificationException ferrule run --sandbox peek.exe

ferrule sn -k key.snk
ferrule csc /t:library /keyfile:key.snk Extra.cs
sed 's/System.IO[^;]*;//' swap.cs >signed.cs
ferrule csc /r:Extra.dll /optimize signed.cs
ferrule ngen install signed.exe
tamper Extra.dll extra
expect_failure_mentioning FileLoadException ferrule run signed.exe
expect_failure_mentioning Extra.dll ferrule ngen install Extra.dll
