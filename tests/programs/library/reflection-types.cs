using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Deep.Space {
    public class Outer<T> where T : class, IComparable, new() {
        public class Inner<U> { }
        public static V Convert<V>(T from, List<V>[] others, ref int? count) where V : T { return default(V); }
    }
}
interface IShape { double Area(); }
class Square : IShape { double IShape.Area() { return 4; } }
class Base {
    public static int Shared; public int Field; protected int guarded; int secret;
    public virtual int this[int i] { get { return i; } }
    public int this[string s] { get { return s.Length; } }
    public virtual void Run() { } public void Hidden() { }
    public string Over(object o) { return "object"; } public string Over(string s) { return "string"; } public string Over(long n) { return "long"; }
    public string Many(string first, params int[] rest) { return first + rest.Sum(); }
    public string Optional(int a, DayOfWeek day = DayOfWeek.Friday, decimal price = 1.5m) { return a + " " + day + " " + price; }
}
class Derived : Base { public override void Run() { } public new void Hidden() { } public override int this[int i] { get { return -i; } } }
struct Pair { public int Number; public string Text; public double Real; public void Bump() { Number++; } }
struct Holder { public Pair Pair; public byte Small; }

class Program {
    const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    static void W(params object[] o) { Console.WriteLine(string.Join(" | ", o.Select(x => x ?? "null"))); }
    static string Names(IEnumerable<MemberInfo> members) { return string.Join(",", members.Select(m => m.Name).OrderBy(n => n, StringComparer.Ordinal)); }
    static string Fails(Func<object> f) { try { return "ok " + f(); } catch (Exception e) { return e.GetType().Name; } }
    static int Twice(int n) { return 2 * n; }
    static string Shout(string s) { return s + "!"; }

    static void Main() {
        Type outer = typeof(Deep.Space.Outer<>), inner = typeof(Deep.Space.Outer<>.Inner<>), t = outer.GetGenericArguments()[0];
        W(inner, inner.FullName, inner.Name, inner.Namespace, inner.DeclaringType.Name, inner.IsGenericTypeDefinition);
        W(t, t.FullName, t.GenericParameterAttributes, t.GetGenericParameterConstraints()[0], t.BaseType, t.DeclaringType == outer, t.DeclaringMethod);
        MethodInfo convert = outer.GetMethod("Convert");
        W(convert.GetGenericArguments()[0].DeclaringMethod == convert, convert.GetParameters()[1].ParameterType, convert.GetParameters()[2].ParameterType, Fails(() => convert.Invoke(null, new object[3])));
        foreach (Type type in new[] { typeof(int[][,]), typeof(int).MakeArrayType(1), typeof(byte).MakePointerType(), typeof(string).MakeByRefType(), typeof(Dictionary<string, int[]>.Enumerator), typeof(int?[]) })
            W(type, type.Name, Type.GetType(type.AssemblyQualifiedName) == type, Type.GetType(type.ToString()) == type);
        W(Type.GetType("system.int32", false, true), Type.GetType("No.Such"), Fails(() => Type.GetType("No.Such", true)), Type.GetType("Base, NoSuchAssembly"), Fails(() => outer.MakeGenericType(typeof(int))));

        W(typeof(IList<uint>).IsAssignableFrom(typeof(uint[])), typeof(object[]).IsAssignableFrom(typeof(int[])), typeof(Action<string>).IsAssignableFrom(typeof(Action<object>)),
            typeof(int?).IsAssignableFrom(typeof(int)), typeof(IComparable).IsAssignableFrom(t), typeof(Enum).IsValueType, typeof(IShape).BaseType, typeof(int[]).BaseType);
        W(Names(typeof(string[]).GetInterfaces()));
        W(Type.GetTypeCode(typeof(DayOfWeek)), Type.GetTypeCode(typeof(decimal)), typeof(IntPtr).IsPrimitive, typeof(DayOfWeek).IsPrimitive, typeof(Square).GetInterfaceMap(typeof(IShape)).TargetMethods[0].Name);

        Type derived = typeof(Derived);
        W(Names(derived.GetFields(All)), Names(derived.GetFields(All | BindingFlags.FlattenHierarchy)), derived.GetProperties().Length, derived.GetMember("Hid*").Length);
        W(derived.GetMethod("Hidden").DeclaringType, derived.GetMethod("Many").ReflectedType, Fails(() => derived.GetMethod("Over")), Fails(() => derived.GetProperty("Item")),
            derived.GetMethod("Over", new[] { typeof(int) }), derived.GetMethod("run", All | BindingFlags.IgnoreCase).GetBaseDefinition().DeclaringType);
        var target = new Derived();
        Func<string, object[], object> call = (member, args) => derived.InvokeMember(member, BindingFlags.InvokeMethod, null, target, args);
        W(call("Over", new object[] { "s" }), call("Over", new object[] { 1 }), call("Over", new object[] { 1.5 }), call("Many", new object[] { "sum", 1, 2, 3 }), Fails(() => call("Absent", null)));
        W(derived.GetMethod("Optional").Invoke(target, new[] { 1, Type.Missing, Type.Missing }), typeof(Base).GetProperty("Item", new[] { typeof(int) }).GetValue(target, new object[] { 5 }),
            derived.InvokeMember("", BindingFlags.GetProperty, null, target, new object[] { "four" }));

        object boxed = new Pair { Number = 1, Text = "a", Real = 2 };
        typeof(Pair).GetMethod("Bump").Invoke(boxed, null);
        Holder left = new Holder { Pair = (Pair)boxed }, right = new Holder { Pair = new Pair { Number = 2, Text = new string('a', 1), Real = 2 } };
        W(left.Equals(right), left.GetHashCode() == right.GetHashCode(), left.Equals(new Holder()), left.Equals(boxed), Activator.CreateInstance(typeof(int?)), Activator.CreateInstance(typeof(string), 'x', 3));
        W(Fails(() => Activator.CreateInstance(typeof(IShape))), Fails(() => Activator.CreateInstance(outer)), ((int[,])Activator.CreateInstance(typeof(int[,]), 2, 3)).Length);

        var closed = (Func<string>)Delegate.CreateDelegate(typeof(Func<string>), "hey", typeof(Program).GetMethod("Shout", All));
        var open = (Func<Base, int, int>)Delegate.CreateDelegate(typeof(Func<Base, int, int>), typeof(Base).GetMethod("get_Item", new[] { typeof(int) }));
        var ofBox = (Func<string>)Delegate.CreateDelegate(typeof(Func<string>), 7, "ToString");
        W(closed(), closed.Target, open(target, 3), open.Target, ofBox(), new Func<int, int>(Twice).Method.Name, Fails(() => Delegate.CreateDelegate(typeof(Action), typeof(Program).GetMethod("Twice", All))));

        var name = new AssemblyName(" Some.Name , version=1.2.3.4,Culture=de-CH, PublicKeyToken=B77A5C561934E089");
        W(name, new AssemblyName("Plain").Version, Fails(() => new AssemblyName("a, Version=x")), typeof(object).Assembly.FullName, MethodBase.GetCurrentMethod(), Assembly.GetEntryAssembly() == derived.Assembly);
        W(derived.Module.ResolveType(derived.MetadataToken), new System.Diagnostics.StackFrame().GetMethod().Name);
    }
}
