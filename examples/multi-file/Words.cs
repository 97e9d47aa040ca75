/// <summary>Internal to the assembly, which the Visual Basic module is also part of.</summary>
internal static class Words
{
    public static string Shout(string text) => text.ToUpperInvariant() + "!";
}
