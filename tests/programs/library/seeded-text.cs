// Seeded inputs for the paths that depend on length and alignment. Each line is a digest of many results.
using System;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

static class Program
{
    static readonly Random random = new Random(7);

    static string Pick(params string[] choices) => choices[random.Next(choices.Length)];
    static string Text(string alphabet, int most) =>
        new string(Enumerable.Range(0, random.Next(most)).Select(_ => alphabet[random.Next(alphabet.Length)]).ToArray());
    static string Sparse() => new string('.', random.Next(700)) + Text("abAB, .", 12) + new string('.', random.Next(700));

    static void Digest(string title, int rounds, Func<object> result)
    {
        uint hash = 0;
        for (int i = 0; i < rounds; i++)
            foreach (char c in result() + "\n") hash = hash * 31 + c;
        Console.WriteLine(title + " " + hash);
    }

    static string Searches(string text, string word) => string.Join(" ",
        text.IndexOf('a'), text.LastIndexOf('b'), text.IndexOfAny(word.ToCharArray()), text.IndexOf(word, StringComparison.Ordinal),
        text.IndexOf(word, StringComparison.OrdinalIgnoreCase), text.LastIndexOf(word, StringComparison.Ordinal),
        Math.Sign(string.CompareOrdinal(text, word)), Math.Sign(string.Compare(text, word, StringComparison.OrdinalIgnoreCase)),
        text.Replace(word, "x"), text.Replace('a', 'z'), text.ToUpperInvariant(), text.ToLowerInvariant(),
        string.Join("|", text.Split(',', 'a')), string.Join("|", text.Split(new char[0], StringSplitOptions.RemoveEmptyEntries)),
        string.Join("|", text.Split(new[] { word }, StringSplitOptions.None)));

    static string Pattern(int depth) => string.Concat(Enumerable.Range(0, 1 + random.Next(3)).Select(_ =>
        random.Next(9) == 0 ? Pick(@"\b", "^", "$", "(?=a)", "(?<!b)")
        : (depth > 0 && random.Next(3) == 0 ? Pick("(", "(?:", "(?>") + "[ab ]" + Pattern(depth - 1) + Pick("", "|c" + Pattern(depth - 1)) + ")"
            : Pick("a", "b", "c", "ab", " ", ".", "[ab]", "[^a]", @"\w", @"\s", "\u00e9")) + Pick("", "", "*", "+", "?", "*?", "+?", "{2}", "{1,3}")));

    static string Matches(string pattern, string text, RegexOptions options) =>
        string.Join(";", Regex.Matches(text, pattern, options).Cast<Match>().SelectMany(match => match.Groups.Cast<Group>())
            .SelectMany(group => group.Captures.Cast<Capture>()).Select(capture => capture.Index + "+" + capture.Length))
        + Regex.Replace(text, pattern, "<$0$1>", options);

    static decimal Amount() => new decimal(random.Next() >> random.Next(31) | 1, random.Next(2) * random.Next(), 0, random.Next(2) == 0, (byte)random.Next(12));

    static void Main(string[] args)
    {
        int rounds = args.Length > 0 ? int.Parse(args[0]) : 40;
        Digest("short", rounds, () => Searches(Text("abAB, \u00e9\u00c9", 140), "a" + Text("abB", 3)));
        Digest("long", rounds / 4, () => Searches(Sparse(), Pick("a", "b") + Text("abB", 3)));
        Digest("regex", rounds, () => Matches(Pattern(2), Text("aabbc \u00e9", 24), random.Next(6) == 0 ? RegexOptions.RightToLeft : 0));
        foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode, Encoding.ASCII })
            Digest(encoding.WebName, rounds / 4, () =>
            {
                byte[] bytes = encoding.GetBytes(Text("abcdef\u00e9\u20ac", 90) + Pick("", "\ud83d\ude00", "\udc00") + Text("a\u00e9", 30));
                string text = Convert.ToBase64String(bytes, (Base64FormattingOptions)random.Next(2));
                return text + encoding.GetString(Convert.FromBase64String(text));
            });
        Digest("decimal", rounds, () =>
        {
            decimal a = Amount(), b = Amount(), c = a / (Math.Abs(b) + 1);
            return string.Join(" ", a + b, a - b, c, c * 1.0375m, a.CompareTo(b), Math.Round(a, random.Next(9)), decimal.Parse(a.ToString()));
        });
        Digest("double", rounds, () =>
        {
            double value = (random.NextDouble() - 0.5) * Math.Pow(10, random.Next(-12, 18));
            return value + " " + value.ToString("F3") + (double.Parse(value.ToString("G17")) == value) + double.Parse(value.ToString("F5"));
        });
        Digest("order", rounds / 4, () =>
        {
            int[] items = Enumerable.Range(0, random.Next(150)).Select(_ => random.Next(-40, 40)).ToArray();
            return string.Join(" ", items.OrderByDescending(n => n / 20).ThenBy(n => n % 3 * 0.5).ThenByDescending(n => (long)n % 2)
                .Concat(items.OrderBy(n => n / 4).Take(random.Next(40))).Skip(random.Next(9)));
        });
    }
}
