// Searches and comparisons that work a block at a time agree with plain loops, wherever the place falls in a block.
using System;

static class StringBlocks
{
    static int Plain(string a, string b) => Math.Sign(string.CompareOrdinal(a.ToUpperInvariant(), b.ToUpperInvariant()));

    static void Main()
    {
        int checks = 0, wrong = 0;
        for (int length = 1; length < 70; length++)
            for (int at = 0; at < length; at++)
            {
                string text = new string('m', length);
                foreach (string pair in new[] { "aA", "Zz", "@`", "[{", "ab", "\u00e9\u00c9", "\u0161\u0141", "\u0001!" })
                {
                    string a = text.Remove(at, 1).Insert(at, pair.Substring(0, 1));
                    string b = text.ToUpperInvariant().Remove(at, 1).Insert(at, pair.Substring(1));
                    if (Math.Sign(string.Compare(a, b, StringComparison.OrdinalIgnoreCase)) != Plain(a, b)) wrong++;
                    checks++;
                }
                foreach (string lead in new[] { "", new string('m', 260) })
                {
                    string hay = lead + text.Insert(at, "x.y");
                    if (hay.IndexOf("x.y", StringComparison.Ordinal) != lead.Length + at || hay.Contains("x,y")) wrong++;
                    checks++;
                }
            }
        Console.WriteLine(checks + " checks, " + wrong + " wrong");
    }
}
