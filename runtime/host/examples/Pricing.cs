// The plug-in that both example hosts load: ferrule csc /t:library Pricing.cs
using System;
using System.IO;
using System.Runtime.CompilerServices;

public static class Pricing
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern double UnitPrice(string product);

    public static string Quote(string product, int count) => $"{count} of {product}: {UnitPrice(product) * count}";

    public static string Snoop() => File.ReadAllText("Pricing.dll");
}
