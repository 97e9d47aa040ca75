// Writes random C# programs for testing the optimiser: `generate FIRST-SEED COUNT`.
// Each program is a method, perhaps with a helper, that ends, uses nothing unspecified, and is run on eight inputs.
// It prints one hash of all that it computed.
using System;
using System.Collections.Generic;
using System.Text;

class Generator
{
    const string Prelude = @"using System;
using System.Collections.Generic;
struct Pair { public int A; public byte B; public long C; public int Sum() { return A + B; } public void Add(int n) { A += n; B++; } }
struct Nest { public Pair P; public double D; public Cell Link; }
struct Wide { public Pair P, Q, R; public int A; public Cell Link; }
interface IGet { int Get(int n); }
class Cell : IGet { public int A; public short B; public long C; public Pair P; public Cell Next; public int[] Items = new int[6];
    public virtual int Get(int n) { return A + n; } }
class Twice : Cell { public override int Get(int n) { return A += n * 2; } }
sealed class Thrower : Twice { public override int Get(int n) { return 100 / (n & 3); } }
struct Boxed : IGet { public int A; public int Get(int n) { return A ^ n; } }
static class Shared {
    public static long Hash;
    public static void Mix(long n) { Hash = Hash * 1000003 + n; }
    public static void Mix(double d) { Mix(double.IsNaN(d) ? 1 : BitConverter.DoubleToInt64Bits(d)); }
    public static void Mix(int[] a) { if (a != null) foreach (int n in a) Mix(n); }
    public static void Mix(Pair p) { Mix(p.A); Mix(p.B); Mix(p.C); }
    public static void Mix(Cell c) { if (c != null) { Mix(c.A); Mix(c.B); Mix(c.C); Mix(c.P); Mix(c.Items); } }
    public static void Mix(Exception e) { Mix(e is ArithmeticException ? 3 : e is NullReferenceException ? 5 : e is InvalidCastException ? 7 : 9); }
    public static int Clamp(double d) { return d > -1e9 && d < 1e9 ? (int)d : 0; }
    public static void Swap<T>(ref T a, ref T b) { T t = a; a = b; b = t; }
    public static void Bump(ref int a, ref int b) { a += 3; b *= a; }
    public static Pair Make(int a, long c) { return new Pair { A = a, B = (byte)c, C = c }; }
    public static Wide Turn(Wide w) { w.P = w.Q; w.Q = w.R; w.A++; return w; }
    public static int Apply(Func<int, int> f, int n) { return f(n); }
    public static int Guarded(int[] a, int n, ref int r) { try { return a[n]; } finally { r += n; } }
    public static int Total(List<int> list) { int sum = 0; foreach (int n in list) sum += n; return sum; }
    public static T[] Row<T>(int n, Func<int, T> make) { var a = new T[n]; for (int i = 0; i < n; i++) a[i] = make(i * 0x3779B1 >> 9); return a; }
    public static int[] Ints(int n) { return Row(n, v => v); }
    public static long[] Longs(int n) { return Row(n, v => (long)v << 20); }
    public static byte[] Bytes(int n) { return Row(n, v => (byte)v); }
    public static short[] Shorts(int n) { return Row(n, v => (short)v); }
    public static float[] Floats(int n) { return Row(n, v => v / 7f); }
    public static double[] Doubles(int n) { return Row(n, v => v / 3.0); }
    public static void MixRow(Array a) { foreach (object v in a) if (v is long) Mix((long)v); else Mix(Convert.ToDouble(v)); }
    public static int G;
    public static int[] H;
    public static Wide[] W;
    public delegate int Method(int n, int[] x, Cell c, Pair p, ref int r);
    public static void Run(int seed, Method method) {
        Hash = G = 0; H = new int[7]; W = new Wide[2];
        for (int n = -1; n < 7; n++) {
            int[] x = n == 5 ? null : new int[n + 6]; int r = n;
            Cell c = n == 4 ? null : n == 3 ? new Thrower() : n < 1 ? new Twice() : new Cell();
            try { Pair p = Make(n, r); Mix(seed % 3 == 0 ? method(n, x, c, p, ref r) : seed % 3 == 1 ? method(n, x, c, p, ref G) : method(n, x, c, p, ref H[1])); }
            catch (Exception e) { Mix(e); }
            Mix(x); Mix(c); Mix(r + G); Mix(H);
        }
        Console.WriteLine(seed + "" "" + Hash);
    }
}
";

    // Each local's name, its declaration, and how its last value joins the hash. A method declares those that it uses.
    static readonly string[][] Locals = {
        new[] { "i", "int i = n", "Mix(i)" }, new[] { "j", "int j = 3", "Mix(j)" }, new[] { "k", "long k = n * 77L", "Mix(k)" },
        new[] { "u", "uint u = (uint)n", "Mix(u)" }, new[] { "b", "byte b = 200", "Mix(b)" }, new[] { "s", "short s = -5", "Mix(s)" },
        new[] { "d", "double d = 1.5", "Mix(d)" }, new[] { "f", "float f = n", "Mix(f)" }, new[] { "q", "Pair q = p", "Mix(q)" },
        new[] { "t", "Nest t = new Nest()", "Mix(t.P)" }, new[] { "w", "Wide w = new Wide()", "Mix(w.Q)" }, new[] { "y", "int[] y = new int[9]", "Mix(y)" },
        new[] { "m", "int[,] m = new int[4, 5]", "MixRow(m)" }, new[] { "ps", "Pair[] ps = new Pair[4]", "Mix(ps[1])" }, new[] { "e", "Cell e = new Cell()", "Mix(e)" },
        new[] { "cs", "Cell[] cs = { c, new Cell(), new Twice() }", "Mix(cs[1])" }, new[] { "o", "object o = n", "Mix(o is int ? 1 : 0)" },
        new[] { "z", "int? z = null", "Mix(z ?? 9)" }, new[] { "list", "var list = new List<int> { n, 2 }", "Mix(list.Count)" } };

    static readonly string[] Lanes = { "int", "int", "long", "byte", "short", "float", "double" };
    static readonly string[] Constants = { "0", "1", "2", "3", "5", "7", "8", "31", "32", "100", "255", "(-1)", "(-2)", "(-7)", "65536", "int.MaxValue", "int.MinValue" };
    static readonly string[] Divisors = { "1", "2", "3", "7", "10", "16", "641", "1000000007", "int.MaxValue" };
    static readonly string[] Comparisons = { "<", "<=", ">", ">=", "==", "!=" };
    static readonly string[] Operators = { "+", "-", "*", "&", "|", "^", "+", "-" };

    readonly StringBuilder text = new StringBuilder();
    readonly List<string> counters = new List<string>();
    ulong state;
    int names;
    string helper, lane, element;
    bool mayJump, inFinally;

    Generator(int seed)
    {
        state = (ulong)seed * 0x9E3779B97F4A7C15 + 1;
    }

    static void Main(string[] args)
    {
        int first = int.Parse(args[0]), count = int.Parse(args[1]);
        var text = new StringBuilder(Prelude);
        for (int seed = first; seed < first + count; seed++) text.Append(new Generator(seed).Program(seed));
        text.Append("static class Entry { static void Main() {\n");
        for (int seed = first; seed < first + count; seed++) text.Append("Shared.Run(" + seed + ", Program" + seed + ".Top);\n");
        Console.WriteLine(text.Append("} }"));
    }

    int Next(int bound)
    {
        state = state * 6364136223846793005 + 1442695040888963407;
        return (int)(state >> 33) % bound;
    }

    string Pick(params string[] choices) => choices[Next(choices.Length)];

    void Line(string line) => text.Append(line).Append('\n');

    string Program(int seed)
    {
        string first = Next(4) == 0 ? Method("Helper", 2) : "";
        helper = first == "" ? null : "Helper";
        return "static class Program" + seed + " {\n" + first + Method("Top", 3) + "}\n";
    }

    string Method(string name, int depth)
    {
        text.Clear();
        Statements(1 + Next(depth), depth);
        string body = text.ToString(), result = Expand("#I", 1), declarations = "", summary = "";
        var words = new HashSet<string>((body + result).Split(" \n.,;:?()[]{}+-*/%&|^~!<>=".ToCharArray()));
        foreach (string[] local in Locals)
        {
            if (!words.Contains(local[0])) continue;
            declarations += local[1] + "; ";
            if (Next(4) > 0) summary += "Shared." + local[2] + "; ";
        }
        return "public static int " + name + "(int n, int[] x, Cell c, Pair p, ref int r) { " + declarations + "\n" + body + summary + "return " + result + "; }\n";
    }

    void Statements(int count, int depth)
    {
        while (count-- > 0) Statement(depth);
    }

    void Block(string head, int depth)
    {
        Line(Expand(head, 2) + " {");
        Statements(1 + Next(3), depth - 1);
        Line("}");
    }

    void Statement(int depth)
    {
        switch (depth == 0 ? 9 : Next(13))
        {
            case 0:
                Block("if (#B)", depth);
                if (Next(2) == 0) Block("else", depth);
                break;
            case 1: case 2: case 3: Loop(depth); break;
            case 4: case 5: Try(depth); break;
            case 7: RowLoop(); break;
            case 6:
                Line(Expand("switch (#I & 3) {", 2));
                foreach (string label in new[] { "case 0:", "case 1:", "case 2:" })
                {
                    Block(label, 1);
                    Line("break;");
                }
                Line("}");
                break;
            default: Line(Expand(Simple(), 1 + Next(3)) + ";"); break;
        }
    }

    void Loop(int depth)
    {
        string counter = "n" + names++;
        string start = Pick("0", "0", "1", "(#I & 3)", "-1"), limit = Pick("4", "6", "y.Length", "#A.Length", "m.GetLength(1)", "m.GetUpperBound(0)", "(#I & 7)", "y.Length - 1");
        string head = Pick(
            "for (int @ = S; @ < L; @++)", "for (int @ = S; @ < L; @++)", "for (int @ = S; @ <= L; @ += 2)", "for (int @ = S; @ + 1 < L; @++)",
            "for (int @ = L - 1; @ >= S; @--)", "for (int @ = L; @ > S; @ -= 2)", "for (int @ = S; @ < L; @ += (n & 3) + 1)",
            "for (int @ = 0; @ != 5; @++)", "for (int @ = S; (uint)@ < (uint)y.Length; @++)",
            "for (int @ = int.MaxValue - 2; @ > 0 && @ <= int.MaxValue; @++)", "foreach (int @ in #A)");
        head = Expand(head.Replace(" S;", " " + start + ";").Replace(" L", " " + limit).Replace("@", counter), 1);
        bool outer = mayJump;
        mayJump = true;
        counters.Add(counter);
        Block(head, Next(2) == 0 ? 1 : depth);
        counters.Remove(counter);
        mayJump = outer;
    }

    // A loop over long arrays of one type, which may overlap, of the kind that is vectorised.
    void RowLoop()
    {
        lane = Pick(Lanes);
        element = "n" + names++;
        string maker = "Shared." + char.ToUpper(lane[0]) + lane.Substring(1) + "s", length = Pick("n + 14", "n * 7 + 40", "n * 9 + 9");
        Line("{ " + lane + "[] ra = " + maker + "(" + length + "), rb = " + Pick("ra", "n > 2 ? ra : " + maker + "(90)", maker + "(60)") + "; " + lane + " sum = (" + lane + ")n, by = (" + lane + ")(n + 3);");
        Line(Pick("for (int @ = 9; @ < ra.Length - 9; @++)", "for (int @ = n + 1; @ <= ra.Length - 7; @++)", "for (int @ = ra.Length - 10; @ >= 9; @--)",
            "for (int @ = ra.Length - 7; @ > n; @--)", "for (int @ = 0; @ < ra.Length; @++)").Replace("@", element) + " {");
        for (int count = 1 + Next(2); count > 0; count--)
            Line(Expand(Pick("#E = (" + lane + ")#R", "#E += (" + lane + ")#R", "sum += (" + lane + ")#R"), Next(3)) + ";");
        Line("} Shared.MixRow(ra); Shared.MixRow(rb); Shared.Mix(sum); }");
    }

    string RowValue()
    {
        if (lane == "float" || lane == "double") return Pick("(#R " + Pick("+", "-", "*", "/") + " #R)", "(#R * #R)", "(-#R)", "Math.Abs(#R)");
        return Pick("(#R " + Pick(Operators) + " #R)", "(#R " + Pick(Operators) + " #R)", "(#R " + Pick("<<", ">>") + " " + Pick("3", "n", "33") + ")",
            "(~#R)", "(-#R)", "Math.Max(#R, #R)", "(#E " + Pick(Comparisons) + " by ? by : sum)", "(byte)#R");
    }

    void Try(int depth)
    {
        string name = "x" + names++;
        Block("try", depth);
        int kind = Next(5);
        if (kind == 0) Block("catch (" + Pick("ArithmeticException", "IndexOutOfRangeException", "NullReferenceException") + ")", depth);
        if (kind == 1) Block("catch (Exception) when (" + Pick("#B", "(i += j) > 2", "++r > 3") + ")", depth);
        if (kind <= 3) Line("catch (Exception " + name + ") { Shared.Mix(" + name + "); " + Pick("", "", "j++;", "if (i > 4) throw;") + " }");
        if (kind < 3) return;
        bool outerJump = mayJump, outerFinally = inFinally;
        mayJump = false;
        inFinally = true;
        Block("finally", depth);
        mayJump = outerJump;
        inFinally = outerFinally;
    }

    string Simple()
    {
        int kind = Next(20);
        if (kind < 8) return "#V " + Pick("=", "+=", "^=", "-=") + " #I";
        if (kind == 8 && mayJump) return "if (#B) " + Pick("break", "continue");
        if (kind == 9 && !inFinally) return "if (#B && i > 9) return #I";
        if (kind == 10 && helper != null && counters.Count < 2) return "j += " + helper + "(#I & 7, #A, #C, #P, ref " + Pick("i", "r", "e.A", "q.A") + ")";
        return Pick(
            "k = #L", "q.C += #L", "u = (uint)#L", "b = (byte)#I", "s += (short)#I", "e.B = (short)#I", "q.B ^= (byte)#I", "d = #D", "f = (float)#D", "t.D += #D",
            "#S = #P", "#S = #P", "#S.Add(#I)", "w = Shared.Turn(w)", "Shared.Swap(ref w, ref Shared.W[#X & 1])", "t = new Nest { P = #P, Link = #C }", "w.Link = #C", "e = #C ?? e", "e.Next = #C", "cs[#X] = #C",
            "Shared.Bump(ref #V, ref #V)", "Shared.Swap(ref #V, ref #V)", "Shared.Swap(ref #S, ref #S)", "Shared.Swap(ref x, ref y); y = y ?? Shared.H", "c.A = #I",
            "if (list.Count < 9) list.Add(#I)",
            "o = " + Pick("#I", "#L", "#C", "z", "new Boxed { A = #I }"), "z = #B ? #I : (int?)null", "Shared.Mix(#I)");
    }

    // Replaces each #-mark with a random phrase of that kind.
    string Expand(string pattern, int depth)
    {
        var result = new StringBuilder();
        for (int at = 0; at < pattern.Length; at++)
        {
            if (pattern[at] == '#') result.Append(Expand(Phrase(pattern[++at], depth), depth - 1));
            else result.Append(pattern[at]);
        }
        return result.ToString();
    }

    string Counter() => counters.Count == 0 ? Pick("1", "2", "(i & 3)") : counters[counters.Count - 1 - Next(3) / 2 % counters.Count];

    // Constants stand only beside variables, so that the compiler finds no overflow to reject.
    string Phrase(char kind, int depth)
    {
        bool leaf = depth <= 0;
        switch (kind)
        {
            case 'X': return Next(8) > 0 ? Counter() + Pick("", "", "", "", " + 1", " - 1", " + (j & 1)") : leaf ? "j" : Pick("#I & 3", "#I % 4", "i");
            case 'A': return Pick("x", "y", "y", "Shared.H", "e.Items", leaf ? "y" : "#C.Items");
            case 'C': return leaf ? Pick("c", "e") : Pick("c", "e", "e", "cs[#X]", "new Cell { A = #I }", "new Twice()", "(o as Cell ?? e)", "(t.Link ?? w.Link ?? e.Next ?? c)");
            case 'S': return Pick("p", "q", "t.P", "w.Q", "w.R", "e.P", "ps[#X]");
            case 'P': return leaf ? "#S" : Pick("#S", "Shared.Make(#I, #L)", "new Pair()", "(#B ? #S : #S)", "Shared.Turn(w).Q");
            case 'E': return Pick("ra", "rb") + "[" + element + Pick("", "", "", " + 1", " - 1", " + n", " - 4", " + 8") + "]";
            case 'R': return leaf ? Pick("#E", "#E", "by") : RowValue();
            // No field of a null object is a place: .NET 10 puts off the exception that `ldflda` should throw.
            case 'V': return Pick("i", "j", "i", "j", "r", "Shared.G", "q.A", "w.A", "t.P.A", "e.A", "(c ?? e).A", "y[#X]", "#A[#X]", "#A[#X]", "m[#X & 3, #X]", "ps[#X].A");
            case 'K': return Pick(Constants);
            case 'I': return leaf || Next(4) == 0 ? Pick("#V", "#V", "n", "c.A", "(int)b", "(int)s", "(int)e.B", "(n + " + Counter() + ")") : Integer();
            case 'L': return leaf ? Pick("k", "q.C", "(long)u", "(long)#I") : Long();
            case 'D': return leaf ? Pick("d", "(double)f", "t.D") : Pick("(#D + #D)", "(#D * #I)", "(#D / 4)", "(#D - #L)", "(#D / #D)", "Math.Abs(#D)", "(double)(f * 3f)");
            default: return Condition(leaf);
        }
    }

    string Integer() => Pick(
        "(#I " + Pick(Operators) + " #I)", "(#I " + Pick(Operators) + " #I)", "(#I " + Pick(Operators) + " #K)", "(#K " + Pick(Operators) + " #I)",
        "(#I " + Pick("<<", ">>") + " " + Pick("#I", "#K") + ")", "(int)((uint)#I >> #K)", "(int)(u << j | u >> (32 - j))",
        "(#I " + Pick("/", "%") + " " + Pick("", "-") + Pick(Divisors) + ")", "(int)((uint)#I " + Pick("/", "%") + " " + Pick(Divisors) + ")", "(#I " + Pick("/", "%") + " (#I | 1))",
        "(int)(" + Pick("byte", "sbyte", "short", "char") + ")#I", "(int)#L", "(-#I)", "(~#I)", "(#B ? #I : #K)", "Math.Max(#I, #I)", "Shared.Clamp(#D)",
        Pick("checked(i + j)", "checked(i * n)", "checked((byte)j + n)", "checked((int)k)", "checked((int)(u - 2))"), "#P.Sum()", "#C.Get(#I)", "#A.Length",
        Pick("(o is int ? (int)o : n)", "(o is IGet ? ((IGet)o).Get(j) : n)", "(z ?? #I)", "(o as int? ?? n)", "((Twice)e).A"),
        Pick("Shared.Apply(#C.Get, #I)", "Shared.Apply(v => v * 3, #I)", "((IGet)new Boxed { A = #I }).Get(j)"), Pick("(i++)", "(--j)", "(r += 2)"),
        Pick("Shared.Guarded(#A, #X, ref #V)", "Shared.Total(list)"), "(#I * " + Pick("3", "6", "10", "36", "-5") + ")");

    string Long() => Pick(
        "(#L " + Pick(Operators) + " #L)", "(#L " + Pick(Operators) + " #K)", "(#L * 6364136223846793005)", "(#L " + Pick("<<", ">>") + " #I)",
        "(#L " + Pick("/", "%") + " " + Pick("", "-") + Pick(Divisors) + ")", "(long)((ulong)#L " + Pick("/", "%") + " " + Pick(Divisors) + ")", "#P.C");

    string Condition(bool leaf)
    {
        string comparison = " " + Pick(Comparisons) + " ";
        if (leaf) return "#I" + comparison + Pick("#I", "#K");
        return Pick(
            "#I" + comparison + "#I", "#I" + comparison + "#K", "(uint)#I" + comparison + "(uint)#I", "#L" + comparison + "#L", "#D" + comparison + "#D",
            "(n + " + Counter() + ")" + comparison + "#A.Length", "#I % " + Pick("2", "8") + Pick(" == 0", " != 0"), "(#B && #B)", "(#B || #B)", "!(#B)", Pick("x", "c", "o", "z") + Pick(" == null", " != null"), "(#C is Twice)");
    }
}
