// The library's generic code is precompiled once for all reference types. It must still tell them apart.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

interface INamed { string Name { get; } }

class Plain : INamed
{
    public string Name { get; set; }
    public override string ToString() => Name;
}

class Folded : Plain, IEquatable<Folded>, IComparable<Folded>
{
    public bool Equals(Folded other) => string.Equals(Name, other.Name, StringComparison.OrdinalIgnoreCase);
    public int CompareTo(Folded other) => other.Name.Length - Name.Length;
    public override int GetHashCode() => Name.Length;
}

static class Program
{
    static void Try(string title, Func<object> action)
    {
        try { Console.WriteLine(title + ": " + action()); }
        catch (Exception e) { Console.WriteLine(title + ": " + e.GetType().Name); }
    }

    static string Join<T>(IEnumerable<T> items) => string.Join(",", items);

    static void Main()
    {
        Folded a = new Folded { Name = "a" }, upper = new Folded { Name = "A" }, three = new Folded { Name = "ccc" };
        Try("IEquatable", () => new List<Folded> { a }.Contains(upper));
        Try("Object.Equals", () => new List<Plain> { a }.Contains(upper));
        Try("keys", () => new HashSet<Folded> { a, upper, three }.Count + " " + new HashSet<object> { a, upper }.Count);
        Try("IComparable", () => Join(new[] { a, three }.OrderBy(x => x)));
        Try("not comparable", () => Comparer<Plain>.Default.Compare(new Plain(), new Plain()));
        Try("string keys", () => new Dictionary<string, string> { { "x1", "y" } }["x" + 1]);

        object[] mixed = { a, "text", new[] { "s" }, new int[1], new List<string>(), 5, null };
        Try("class", () => mixed.OfType<Plain>().Count());
        Try("interface", () => mixed.OfType<INamed>().Count() + " " + mixed.OfType<IComparable>().Count());
        Try("array", () => mixed.OfType<object[]>().Count() + " " + mixed.OfType<Array>().Count());
        Try("variant", () => mixed.OfType<IEnumerable<object>>().Count());
        Try("object", () => mixed.OfType<object>().Count() + " " + mixed.OfType<ValueType>().Count());
        Try("bad cast", () => mixed.Cast<string>().First());
        Try("cast to itself", () => { var list = new List<string>(); return ReferenceEquals(list.Cast<object>(), list); });
        Try("untyped add", () => ((IList)new List<INamed>()).Add("text"));
        Try("untyped add", () => ((IList)new List<INamed>()).Add(a));
        Try("covariant store", () => { IList<object> view = new string[1]; view[0] = a; return view[0]; });
        Try("covariant copy", () => new List<object>(new[] { "s" }) { a }.ToArray().GetType());

        Try("statics", () => ReferenceEquals(EqualityComparer<Plain>.Default, EqualityComparer<Folded>.Default));
        Try("types", () => new Dictionary<Plain, string[]> { { a, null } }.ToArray().GetType().GetElementType());
        Try("pairs", () => Join(new[] { "x", "y", "x" }.GroupBy(s => s).ToDictionary(g => g.Key, g => g.Count()).OrderBy(p => p.Value)));
        Try("tuples", () => Tuple.Create("x", a, new object[0].GetType()).Equals(Tuple.Create("x", a, typeof(object[]))));
        Try("new", () => new Lazy<Folded>().Value.GetType());
    }
}
