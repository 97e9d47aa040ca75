using System;
using System.Reflection.Emit;

/// <summary>Compiles a formula in reverse Polish notation to IL, which the runtime then compiles to machine code.</summary>
static class Calculator
{
    static Func<int, int> Compile(string formula)
    {
        var method = new DynamicMethod("Formula", typeof(int), new[] { typeof(int) });
        ILGenerator il = method.GetILGenerator();
        foreach (string word in formula.Split(' '))
        {
            switch (word)
            {
                case "x": il.Emit(OpCodes.Ldarg_0); break;
                case "+": il.Emit(OpCodes.Add); break;
                case "*": il.Emit(OpCodes.Mul); break;
                default: il.Emit(OpCodes.Ldc_I4, int.Parse(word)); break;
            }
        }
        il.Emit(OpCodes.Ret);
        return (Func<int, int>)method.CreateDelegate(typeof(Func<int, int>));
    }

    static void Main()
    {
        var formula = Compile("x x * 1 +");
        for (int x = 1; x <= 3; x++)
            Console.WriteLine($"f({x}) = {formula(x)}");
    }
}
