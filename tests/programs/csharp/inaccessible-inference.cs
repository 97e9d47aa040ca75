// An overload whose inferred type argument is inaccessible gives way to another.
interface IGeneral<T> { }
interface ISpecial<T> : IGeneral<string> { }

class Outer
{
    class Secret { }
    public class Open : ISpecial<Secret> { }
}

class Program
{
    static string Pick<T>(IGeneral<T> value) => "general " + typeof(T).Name;
    static string Pick<T>(ISpecial<T> value) => "special";

    static void Main() => System.Console.WriteLine(Pick(new Outer.Open()));
}
