// What declarations and attributes become in metadata, as reflection sees it.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: AssemblyVersion("1.2.3.4")]

enum Colour : short { Red = 3 }

class InfoAttribute : Attribute
{
    public object Any;
    public Type Kind { get; set; }
    public object[] Values;
    public InfoAttribute(params object[] values) { Values = values; }
}

[StructLayout(LayoutKind.Explicit, Size = 24)]
struct Overlay { [FieldOffset(0)] public long Whole; [FieldOffset(4)] public int High; }

unsafe struct Packet { public fixed short Data[5]; public byte Tail; }
struct Empty { }

[Serializable, Info(1, "s", null, Colour.Red, DayOfWeek.Friday, new[] { 1, 2 }, Any = 2.5f, Kind = typeof(Dictionary<string, Colour[]>.Enumerator))]
class Subject<T> where T : struct, IComparable
{
    public const decimal Price = -1.50m;
    public const string Text = "text";
    [NonSerialized] public volatile int Flag;
    public int this[int i] { get { return i; } }
    [MethodImpl(MethodImplOptions.NoInlining)]
    [return: Info]
    public void Method(out int a, [Optional] object b, string c = "c", Colour d = Colour.Red, params int[] rest) { a = 0; }
}

static unsafe class Program
{
    [DllImport("libc", EntryPoint = "strlen")]
    static extern IntPtr Length([MarshalAs(UnmanagedType.LPStr)] string text);

    static void Main()
    {
        Type type = typeof(Subject<>);
        var info = (InfoAttribute)Attribute.GetCustomAttribute(type, typeof(InfoAttribute));
        Console.WriteLine(type.Assembly.GetName().Version + " " + type.IsSerializable + " " + info.Any.GetType() + " " + info.Kind.GetGenericArguments()[1]);
        foreach (object value in info.Values) Console.Write((value ?? "null") + " ");
        Console.WriteLine(type.GetGenericArguments()[0].GetGenericParameterConstraints().Length);
        foreach (string name in new[] { "Price", "Text", "Flag" }) Console.WriteLine((int)type.GetField(name).Attributes);
        MethodInfo method = type.GetMethod("Method");
        foreach (ParameterInfo p in method.GetParameters()) Console.WriteLine(p.Name + " " + (int)p.Attributes + " " + p.IsDefined(typeof(ParamArrayAttribute), false));
        Console.WriteLine((int)method.GetMethodImplementationFlags() + " " + method.GetParameters()[3].DefaultValue + " " + type.IsDefined(typeof(DefaultMemberAttribute), false));

        Packet packet = new Packet();
        for (int i = 0; i < 5; i++) packet.Data[i] = (short)(i + 1);
        var packets = new[] { packet };
        fixed (short* data = packets[0].Data) Console.Write(data[4] + " " + (&data[3] - data) + " ");
        fixed (int* none = new int[0], first = new[,] { { 7 } }) fixed (char* text = "xy") Console.Write((none == null) + " " + *first + text[1] + " ");
        Console.WriteLine(sizeof(Packet) + " " + sizeof(Overlay) + " " + sizeof(Empty) + " " + new Overlay { Whole = 5L << 32 }.High + " " + Length("four"));
    }
}
