// not on Mono: it notices an unimplemented interface method only when that is called
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

public interface IGreeter { string Greet(string name); }
public class MarkAttribute : Attribute {
    public string Text; public object[] Rest { get; set; }
    public MarkAttribute(string text, DayOfWeek day, Type type) { Text = text + day + type; }
}
class Program {
    const MethodAttributes Static = MethodAttributes.Public | MethodAttributes.Static;
    static readonly ModuleBuilder Module = AppDomain.CurrentDomain
        .DefineDynamicAssembly(new AssemblyName("Made"), AssemblyBuilderAccess.Run).DefineDynamicModule("Made");
    static int hidden = 42;

    static void Main() {
        DynamicMethods(); Handlers(); Interfaces(); Cycles(); Generics(); Members(); Faults();
    }

    static void DynamicMethods() {
        var fib = new DynamicMethod("Fib", typeof(long), new[] { typeof(int) });
        var il = fib.GetILGenerator();
        var small = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldc_I4_2); il.Emit(OpCodes.Blt_S, small);
        for (int back = 1; back <= 2; back++) {
            il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldc_I4, back); il.Emit(OpCodes.Sub); il.Emit(OpCodes.Call, fib);
        }
        il.Emit(OpCodes.Add); il.Emit(OpCodes.Ret);
        il.MarkLabel(small); il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Conv_I8); il.Emit(OpCodes.Ret);
        Console.WriteLine(((Func<int, long>)fib.CreateDelegate(typeof(Func<int, long>)))(20) + " " + fib.Invoke(null, new object[] { 10 }));

        var pick = new DynamicMethod("Pick", typeof(string), new[] { typeof(string), typeof(int) }, typeof(Program), true);
        il = pick.GetILGenerator();
        Label first = il.DefineLabel(), second = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_1); il.Emit(OpCodes.Switch, new[] { first, second });
        il.Emit(OpCodes.Ldstr, "neither \u00e9"); il.Emit(OpCodes.Ret);
        il.MarkLabel(first); il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ret);
        il.MarkLabel(second);
        il.Emit(OpCodes.Ldsflda, typeof(Program).GetField("hidden", BindingFlags.NonPublic | BindingFlags.Static));
        il.Emit(OpCodes.Call, typeof(int).GetMethod("ToString", Type.EmptyTypes)); il.Emit(OpCodes.Ret);
        var closed = (Func<int, string>)pick.CreateDelegate(typeof(Func<int, string>), "bound");
        Console.WriteLine(closed(0) + " " + closed(1) + " " + closed(2).Length);
    }

    static void Handlers() {
        var type = Module.DefineType("Handlers", TypeAttributes.Public);
        var il = type.DefineMethod("Divide", Static, typeof(int), new[] { typeof(int) }).GetILGenerator();
        var result = il.DeclareLocal(typeof(int));
        il.BeginExceptionBlock();
        il.Emit(OpCodes.Ldc_I4_S, (sbyte)12); il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Div); il.Emit(OpCodes.Stloc, result);
        il.BeginCatchBlock(typeof(FormatException));
        il.Emit(OpCodes.Pop);
        il.BeginCatchBlock(typeof(DivideByZeroException));
        il.Emit(OpCodes.Pop); il.Emit(OpCodes.Ldc_I4_M1); il.Emit(OpCodes.Stloc, result);
        il.BeginFinallyBlock();
        il.EmitWriteLine(result);
        il.EndExceptionBlock();
        il.Emit(OpCodes.Ldloc, result); il.Emit(OpCodes.Ret);
        var divide = type.CreateType().GetMethod("Divide");
        Console.WriteLine(divide.Invoke(null, new object[] { 4 }) + " " + divide.Invoke(null, new object[] { 0 }));
    }

    static void Interfaces() {
        var type = Module.DefineType("Polite.Greeter", TypeAttributes.Public, null, new[] { typeof(IGreeter) });
        var method = type.DefineMethod("Other", MethodAttributes.Private | MethodAttributes.Virtual | MethodAttributes.NewSlot, typeof(string), new[] { typeof(string) });
        var il = method.GetILGenerator();
        il.Emit(OpCodes.Ldstr, "hello "); il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Call, typeof(string).GetMethod("Concat", new[] { typeof(string), typeof(string) })); il.Emit(OpCodes.Ret);
        type.DefineMethodOverride(method, typeof(IGreeter).GetMethod("Greet"));
        Type made = type.CreateType();
        Console.WriteLine(((IGreeter)Activator.CreateInstance(made)).Greet("you") + " " + made.Namespace + " " + made.Assembly.GetName().Name + " " + (made.Assembly.GetType("Polite.Greeter") == made));
    }

    // Each type calls the other, and one is nested in the other.
    static void Cycles() {
        TypeBuilder outer = Module.DefineType("Even", TypeAttributes.Public), inner = outer.DefineNestedType("Odd", TypeAttributes.NestedPublic);
        var tests = new[] { outer, inner }.Select(t => t.DefineMethod("Test", Static, typeof(bool), new[] { typeof(int) })).ToArray();
        for (int i = 0; i < 2; i++) {
            var il = tests[i].GetILGenerator();
            var more = il.DefineLabel();
            il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Brtrue, more); il.Emit(OpCodes.Ldc_I4, 1 - i); il.Emit(OpCodes.Ret);
            il.MarkLabel(more); il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldc_I4_1); il.Emit(OpCodes.Sub); il.Emit(OpCodes.Call, tests[1 - i]); il.Emit(OpCodes.Ret);
        }
        Type even = outer.CreateType(), odd = inner.CreateType();
        Console.WriteLine(even.GetMethod("Test").Invoke(null, new object[] { 7 }) + " " + odd.FullName + " " + (odd.DeclaringType == even) + " " + even.GetNestedTypes().Length);
    }

    static void Generics() {
        var type = Module.DefineType("Bag`1", TypeAttributes.Public);
        Type t = type.DefineGenericParameters("T")[0], list = typeof(List<>).MakeGenericType(t);
        var items = type.DefineField("Items", list, FieldAttributes.Public);
        var il = type.DefineConstructor(MethodAttributes.Public, CallingConventions.Standard, new[] { t.MakeArrayType() }).GetILGenerator();
        il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Call, typeof(object).GetConstructor(Type.EmptyTypes));
        il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Call, typeof(Enumerable).GetMethod("ToList").MakeGenericMethod(t)); il.Emit(OpCodes.Stfld, items);
        il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldfld, items);
        il.Emit(OpCodes.Callvirt, TypeBuilder.GetMethod(list, typeof(List<>).GetMethod("Reverse", Type.EmptyTypes))); il.Emit(OpCodes.Ret);

        var same = type.DefineMethod("Same", Static);
        var u = same.DefineGenericParameters("U")[0];
        u.SetGenericParameterAttributes(GenericParameterAttributes.ReferenceTypeConstraint);
        same.SetReturnType(u); same.SetParameters(u);
        il = same.GetILGenerator(); il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ret);

        Type bag = type.CreateType().MakeGenericType(typeof(double));
        object made = Activator.CreateInstance(bag, new[] { 1.5, 2.5 });
        Console.WriteLine(bag + " " + string.Join(" ", (List<double>)bag.GetField("Items").GetValue(made)) + " " + bag.GetMethod("Same").MakeGenericMethod(typeof(string)).Invoke(null, new object[] { "same" }));
    }

    static void Members() {
        var colour = Module.DefineEnum("Colour", TypeAttributes.Public, typeof(byte));
        colour.DefineLiteral("Red", (byte)1); colour.DefineLiteral("Blue", (byte)2);
        Type colours = colour.CreateType();

        var type = Module.DefineType("Point", TypeAttributes.Public | TypeAttributes.Sealed | TypeAttributes.SequentialLayout, typeof(ValueType));
        var field = type.DefineField("shade", colours, FieldAttributes.Public);
        var getter = type.DefineMethod("get_Shade", MethodAttributes.Public | MethodAttributes.SpecialName, colours, null);
        var il = getter.GetILGenerator(); il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldfld, field); il.Emit(OpCodes.Ret);
        type.DefineProperty("Shade", PropertyAttributes.None, colours, null).SetGetMethod(getter);
        type.SetCustomAttribute(new CustomAttributeBuilder(typeof(MarkAttribute).GetConstructors()[0], new object[] { "on ", DayOfWeek.Monday, typeof(int[]) },
            new[] { typeof(MarkAttribute).GetProperty("Rest") }, new object[] { new object[] { 2.5, "x", 'c' } }));
        Type point = type.CreateType();
        object value = Activator.CreateInstance(point);
        point.GetField("shade").SetValue(value, Enum.Parse(colours, "Blue"));
        var mark = point.GetCustomAttribute<MarkAttribute>();
        Console.WriteLine(point.IsValueType + " " + point.GetProperty("Shade").GetValue(value) + " " + mark.Text + " " + string.Join(",", mark.Rest));
    }

    static void Faults() {
        try { Module.DefineType("Even"); } catch (ArgumentException) { Console.WriteLine("duplicate"); }
        try { Module.DefineType("Lazy", TypeAttributes.Public, null, new[] { typeof(IGreeter) }).CreateType(); } catch (TypeLoadException) { Console.WriteLine("unimplemented"); }
        var broken = new DynamicMethod("Broken", typeof(int), null);
        broken.GetILGenerator().Emit(OpCodes.Ret);
        try { ((Func<int>)broken.CreateDelegate(typeof(Func<int>)))(); } catch (InvalidProgramException) { Console.WriteLine("invalid"); }
    }
}
