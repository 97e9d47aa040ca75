using System;
using System.Globalization;
using System.Resources;

/// <summary>Each string falls back from the region to the language, and then to the program's own.</summary>
static class Greeter
{
    static void Main()
    {
        var strings = new ResourceManager("Strings", typeof(Greeter).Assembly);
        foreach (var name in new[] { "de-CH", "de-AT", "fr-FR" })
        {
            var culture = new CultureInfo(name);
            string Get(string key) => strings.GetString(key, culture);
            Console.WriteLine($"{name}: {Get("Hello")}, {Get("Bye")}, {Get("Brand")}");
        }
    }
}
