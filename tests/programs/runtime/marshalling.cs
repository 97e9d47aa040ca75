// not on Mono: it hands back the original delegate when asked for one of another type.
using System;
using System.Runtime.InteropServices;
using System.Text;

[StructLayout(LayoutKind.Sequential)]
class Time {
    public int Second, Minute, Hour, Day, Month, Year, Weekday, Yearday, Summer;
    public long Offset;
    public IntPtr Zone;
}

[StructLayout(LayoutKind.Sequential)]
struct Record {
    public bool Flag;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 6)] public string Name;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public short[] Values;
    public string Note;
    public double Weight;
}

// The same registers as div_t, but its second field needs converting.
struct Quotient { public int Whole; public bool Inexact; }

unsafe class Program {
    delegate int Magnitude(int value);
    delegate int CompareTexts(IntPtr left, IntPtr right);
    delegate double Many(int a, double b, long c, bool d, string e, int f, int g, int h, float i, ref int j);
    delegate IntPtr Start(IntPtr argument);

    [DllImport("libc")] static extern IntPtr gmtime_r(ref long seconds, [Out] Time time);
    [DllImport("libc")] static extern IntPtr memcpy(out Record to, ref Record from, IntPtr size);
    [DllImport("libc")] static extern string strdup(string text);
    [DllImport("libc")] static extern Quotient div(int a, int b);
    [DllImport("libc")] static extern bool isdigit(char c);
    [DllImport("libc", CharSet = CharSet.Unicode)] static extern int memcmp(string a, byte[] b, IntPtr size);
    [DllImport("libc")] static extern IntPtr strcat(StringBuilder to, string from);
    [DllImport("libc")] static extern void qsort(IntPtr[] items, IntPtr count, IntPtr size, CompareTexts compare);
    [DllImport("libc.so.6")] static extern IntPtr dlsym(IntPtr library, string name);
    [DllImport("libc.so.6")] static extern int pthread_create(out IntPtr thread, IntPtr attributes, Start start, IntPtr argument);
    [DllImport("libc.so.6")] static extern int pthread_join(IntPtr thread, out IntPtr result);
    [DllImport("no-such-library")] static extern void Absent();
    delegate double ManyAgain(int a, double b, long c, bool d, string e, int f, int g, int h, float i, ref int j);

    static void Show(params object[] values) { Console.WriteLine(string.Join(" ", values)); }

    static void Main() {
        long seconds = 86400 * 365 + 61;
        var time = new Time();
        gmtime_r(ref seconds, time);
        Show(time.Year, time.Yearday, time.Minute, time.Second);

        Show(Marshal.SizeOf(typeof(Record)), Marshal.OffsetOf(typeof(Record), "Values"), Marshal.OffsetOf(typeof(Record), "Weight"));
        var record = new Record { Flag = true, Name = "truncated", Values = new short[] { 1, -2, 3 }, Weight = 2.5 };
        Record copy;
        memcpy(out copy, ref record, (IntPtr)Marshal.SizeOf(record));
        Show(copy.Flag, copy.Name, copy.Values[1], copy.Note == null, copy.Weight);

        record.Note = "naïve";
        IntPtr block = Marshal.AllocHGlobal(Marshal.SizeOf(record));
        Marshal.StructureToPtr(record, block, false);
        Show(Marshal.ReadInt32(block), ((Record)Marshal.PtrToStructure(block, typeof(Record))).Note.Length);
        Marshal.DestroyStructure(block, typeof(Record));
        Marshal.FreeHGlobal(block);

        Show(strdup("copied"), div(7, 2).Whole, div(7, 2).Inexact, div(8, 2).Inexact, isdigit('7'), isdigit('x'));
        var text = new StringBuilder("con", 20);
        strcat(text, "cat");
        Show(text, memcmp("AB", new byte[] { 65, 0, 66, 0 }, (IntPtr)4));

        var words = Array.ConvertAll(new[] { "pear", "apple", "fig" }, Marshal.StringToHGlobalAnsi);
        qsort(words, (IntPtr)3, (IntPtr)IntPtr.Size, (left, right) =>
            string.CompareOrdinal(Marshal.PtrToStringAnsi(*(IntPtr*)left), Marshal.PtrToStringAnsi(*(IntPtr*)right)));
        Show(string.Join(",", Array.ConvertAll(words, Marshal.PtrToStringAnsi)));

        var magnitude = (Magnitude)Marshal.GetDelegateForFunctionPointer(dlsym(IntPtr.Zero, "abs"), typeof(Magnitude));
        Show(magnitude(-12));

        // Out to C and straight back, with arguments in both kinds of register and on the stack.
        Many many = (int a, double b, long c, bool d, string e, int f, int g, int h, float i, ref int j) =>
            a + b + c + (d ? 1000 : 0) + e.Length + f + g + h + i + j++;
        var again = (ManyAgain)Marshal.GetDelegateForFunctionPointer(Marshal.GetFunctionPointerForDelegate(many), typeof(ManyAgain));
        int counter = 100;
        Show(again(1, 0.5, 2, true, "abc", 4, 5, 6, 0.25f, ref counter), counter);
        GC.KeepAlive(many);

        Start start = argument => { GC.Collect(); return argument + new string('x', 5).Length; };
        IntPtr thread, result;
        pthread_create(out thread, IntPtr.Zero, start, (IntPtr)37);
        pthread_join(thread, out result);
        GC.KeepAlive(start);
        Show(result);

        try { Absent(); } catch (DllNotFoundException) { Show("no library"); }
    }
}
