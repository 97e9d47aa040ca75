// A little of everything that metadata can say, to be damaged.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

[assembly: System.Reflection.AssemblyTitle("Sample")]

namespace Sample
{
    public enum Colour : byte { Red, Green }
    public delegate TResult Map<in T, out TResult>(T value);
    public interface ISource<out T> { T Next(); }
    public interface INamed : ISource<string> { string Name { get; } }

    public class NoteAttribute : Attribute
    {
        public NoteAttribute(Colour colour, params object[] values) { }
        public Type Kind;
    }

    [StructLayout(LayoutKind.Explicit, Size = 16)]
    public struct Point
    {
        [FieldOffset(0)] public int X;
        [FieldOffset(8)] public Colour Colour;
        public static Point operator +(Point left, Point right) { left.X += right.X; return left; }
        public static implicit operator long(Point point) { return point.X; }
    }

    public struct Pair<T> { public T First; public Point Second; }

    [Note(Colour.Green, 1, "two", Kind = typeof(Point))]
    public abstract class Shape<T> : INamed where T : class, IComparable<T>
    {
        public const decimal Scale = 1.5m;
        public const string Unit = "cm";
        public static readonly int[] Primes = { 2, 3, 5, 7, 11 };
        public volatile int Version;
        public event EventHandler Changed;
        public abstract string Name { get; }
        public T this[int index] { get { return null; } set { if (Changed != null) Changed(this, null); } }
        string ISource<string>.Next() { return Name; }
        protected virtual U Convert<U>(Map<T, U> map, ref int count, int[,] grid = null) where U : new() { return map(null); }
        [Obsolete("old")] public class Corner { public class Tip : Corner { } }
    }

    public class Square : Shape<string>
    {
        public override string Name { get { return "square"; } }
        public IEnumerable<Pair<T>> Pairs<T>(params T[] items) { foreach (var item in items) yield return new Pair<T> { First = item }; }
    }

    public static class Tools
    {
        [DllImport("libc")] static extern int puts([MarshalAs(UnmanagedType.LPStr)] string text);

        public static int Measure(this INamed named, Colour colour = Colour.Green)
        {
            try { switch (named.Name.Length) { case 0: return 1; case 1: return 4; case 2: return 9; default: return (int)colour; } }
            catch (NullReferenceException) { return -1; }
            finally { Console.Write(""); }
        }

        public static void Main() { foreach (var pair in new Square().Pairs(1, 2)) Console.WriteLine(pair.First + new Square().Measure()); }
    }
}
