using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Linq.Expressions;
using static System.Linq.Expressions.Expression;

static class Program
{
    public class Item
    {
        public int Count;
        public string Name { get; set; }
    }

    class Doubler : ExpressionVisitor
    {
        protected override Expression VisitConstant(ConstantExpression node) => node.Value is int ? Constant(2 * (int)node.Value) : node;
    }

    static void Show(Expression body) => Console.WriteLine(Lambda(body).Compile().DynamicInvoke() ?? "null");

    static void Main()
    {
        ParameterExpression x = Parameter(typeof(int), "x"), y = Parameter(typeof(int), "y"), item = Parameter(typeof(Item), "item");
        var formula = Lambda<Func<int, int, int>>(Condition(LessThan(x, y), Multiply(Add(x, Constant(1)), y), Negate(x)), x, y);
        Console.WriteLine(formula + " " + formula.Compile()(2, 5) + " " + ((Expression<Func<int, int, int>>)new Doubler().Visit(formula)).Compile()(2, 5));
        var named = Lambda<Func<Item, bool>>(AndAlso(Equal(Property(item, "Name"), Constant("a")), GreaterThan(Field(item, "Count"), Constant(1))), item);
        Console.WriteLine(named + " " + named.Compile()(new Item { Name = "a", Count = 2 }));

        LabelTarget done = Label(typeof(int));
        Console.WriteLine(Lambda<Func<int, int>>(Block(new[] { y }, Assign(y, Constant(1)),
            Loop(IfThenElse(GreaterThan(x, Constant(1)), MultiplyAssign(y, PostDecrementAssign(x)), Break(done, y)), done)), x).Compile()(5));
        Func<int> counter = Lambda<Func<int, Func<int>>>(Lambda<Func<int>>(PreIncrementAssign(x)), x).Compile()(10);
        Console.WriteLine(counter() + " " + counter());

        Expression none = Constant(null, typeof(int?)), four = Constant(4, typeof(int?));
        Show(Add(four, four));
        Show(Add(four, none));
        Show(Equal(none, none));
        Show(Coalesce(none, Constant(7)));
        Show(Convert(Convert(four, typeof(double?)), typeof(object)));
        Show(Divide(Convert(Constant(1), typeof(decimal)), Constant(8m)));
        Show(Convert(Constant(uint.MaxValue), typeof(long)));
        Show(TypeIs(Constant("s", typeof(object)), typeof(string)));
        Show(Call(Constant(DayOfWeek.Friday), "ToString", null));
        Show(Call(typeof(Math), "Max", null, Constant(1.5), Power(Constant(2.0), Constant(3.0))));
        Show(ArrayIndex(NewArrayInit(typeof(string), Constant("a"), Constant("b")), Constant(1)));
        Show(AddAssign(ArrayAccess(Constant(new[,] { { 1, 2 } }), Constant(0), Constant(1)), Constant(5)));
        Show(Property(Constant(new List<int> { 8 }), "Item", Constant(0)));
        Show(Property(MemberInit(New(typeof(Item)), Bind(typeof(Item).GetProperty("Name"), Constant("made"))), "Name"));
        Show(Add(Constant(1), TryCatch(Convert(ConvertChecked(Constant(300), typeof(byte)), typeof(int)), Catch(typeof(OverflowException), Constant(-2)))));
        try { Add(x, Constant("s")); }
        catch (InvalidOperationException) { Console.WriteLine("no such operator"); }

        Console.WriteLine(TypeDescriptor.GetConverter(typeof(int?)).ConvertFromInvariantString(" 0x10") + " "
            + TypeDescriptor.GetConverter(typeof(DayOfWeek)).ConvertFromString("monday") + " " + TypeDescriptor.GetConverter(typeof(Item)).CanConvertFrom(typeof(string)));
    }
}
