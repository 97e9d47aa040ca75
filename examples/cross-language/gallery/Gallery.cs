using System;
using System.Globalization;
using System.Resources;
using Rounds;

/// <summary>A ring with icing and a bite out of it: C# on top of Visual Basic on top of C#.</summary>
class Doughnut : Ring
{
    public Doughnut() : base(5, 1) { }

    protected override bool Covers(int x, int y) => base.Covers(x, y) && Math.Abs(x - 5) + Math.Abs(y + 1) > 2;

    protected override string Ink(int x, int y) => y < 0 ? "::" : base.Ink(x, y);
}

static class Gallery
{
    static void Main()
    {
        var doughnut = new Doughnut();
        doughnut.RowDrawn += Console.WriteLine;
        int points = doughnut.Draw();

        // Austrian German has no satellite of its own, so it falls back to the German one.
        var strings = new ResourceManager("Strings", typeof(Gallery).Assembly);
        foreach (var culture in new[] { "en-GB", "de-AT" })
            Console.WriteLine(strings.GetString("Caption", new CultureInfo(culture)), points);

        for (Type type = typeof(Doughnut); type != typeof(object); type = type.BaseType)
        {
            var assembly = type.Assembly.GetName();
            string signed = assembly.GetPublicKeyToken().Length > 0 ? "strong-named" : "unsigned";
            Console.WriteLine($"{type.Name} is in {type.Module.Name}, of {signed} {assembly.Name} {assembly.Version}");
        }
    }
}
