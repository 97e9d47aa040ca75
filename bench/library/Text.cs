// Strings, encodings, regular expressions, and values to and from text.
using System;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

static partial class Library
{
    static void Strings()
    {
        char[] marks = { '@', '.', ';' }, gaps = { ' ', ',' };
        Each("string search, lines", Lines, s => s.IndexOf('@') + s.LastIndexOf(',') + s.IndexOfAny(marks) + (s.Contains(".org") ? 1 : 0));
        Row("string search, text", Text, s => s.IndexOf('#') + s.LastIndexOf('#') + s.IndexOf("needle", StringComparison.Ordinal));
        Row("string search, any case", Text, s => s.IndexOf("needle", StringComparison.OrdinalIgnoreCase));
        Each("string split", Lines, s => s.Split(',').Length + s.Split(gaps, StringSplitOptions.RemoveEmptyEntries).Length);
        Each("string replace", Lines, s => s.Replace(".org", ".example").Replace(',', ';').Length);
        Each("string compare", From(n => new[] { Line(n), Line(n).ToUpper() }), p =>
            Math.Sign(string.CompareOrdinal(p[0], p[1])) + (p[0].Equals(p[1], StringComparison.OrdinalIgnoreCase) ? 1 : 0));
        Each("string case", Lines, s => s.ToUpperInvariant()[3] + s.ToLower()[0]);
        Each("string concat, trim, pad", Words, s => (" " + s + ": " + s.Substring(1)).Trim().PadLeft(24).Length);
        Row("string join", Words, words => string.Join(", ", words).Length + string.Join("", words.Take(words.Length)).Length);
        Each("char classes", Lines, s => s.Count(c => char.IsLetterOrDigit(c) || char.IsPunctuation(c)));
        Row("StringBuilder", Words, words =>
        {
            var text = new StringBuilder();
            foreach (string word in words) text.Append(word).Append(' ').Append(text.Length).AppendLine();
            return text.Replace("a", "bb").ToString().Length;
        });
        Each("encoding, UTF-8 lines", Lines, s => Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(s)).Length);
        Row("encoding, UTF-8 accents", n => Text(n).Replace('e', '\u00e9').Replace('k', '\u20ac'), s => Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(s)).Length);
        Row("encoding, UTF-16", Text, s => Encoding.Unicode.GetString(Encoding.Unicode.GetBytes(s)).Length);
        Row("encoding, base 64", n => Encoding.ASCII.GetBytes(Text(n)), b => Convert.FromBase64String(Convert.ToBase64String(b)).Length);
        Regex date = new Regex(@"(\d{4})-(\d\d)-(\d\d)"), mail = new Regex(@"\b\w+@\w+\.(com|org)\b"), space = new Regex(@"[\s,]+");
        Regex names = new Regex("holmes|watson|adler", RegexOptions.IgnoreCase);
        Each("regex groups", Lines, s => date.Match(s).Groups[2].Value[1]);
        Row("regex matches", Text, s => mail.Matches(s).Count);
        Row("regex alternatives", Text, s => names.Matches(s).Count);
        Each("regex replace, split", Lines, s => space.Replace(s, "_").Length + Regex.Split(s, ", ?").Length);
    }

    static void Formats()
    {
        CultureInfo plain = CultureInfo.InvariantCulture;
        Each("format int", Numbers, n => n.ToString().Length + n.ToString("X8").Length + n.ToString("N0").Length);
        Each("format double", From(n => n / 64.0), x => x.ToString().Length + (x * 4).ToString("F4").Length);
        Each("format double, round trip", From(n => n / 7.0), x => x.ToString("R")[0]);
        Each("format custom", From(n => n / 4.0), x => x.ToString("#,##0.00").Length);
        Each("format composite", Numbers, n => $"{n,8} of {"name",-10}: {n / 4.0:F2} {n > 5}".Length);
        Each("parse int", From(n => n.ToString()), s => int.Parse(s) + long.Parse(s, plain));
        Each("parse double", From(n => (n / 7.0).ToString("G15")), s => (long)double.Parse(s, plain));
        Each("decimal arithmetic", From(n => n / 100m), m => (long)(Math.Round(m * 1.075m + 2.5m, 2) - (m > 500 ? m : 0)));
        Each("decimal division", From(n => n / 100m), m => (long)(m / 12.7m * 1.0125m));
        Each("decimal text", From(n => n / 100m), m => (long)decimal.Parse(m.ToString("F2")));
        Func<int, DateTime[]> dates = From(n => new DateTime(2000, 1, 1).AddMinutes(n * 7));
        Each("DateTime arithmetic", dates, d => d.AddMonths(5).AddDays(3).Day + d.Year + (int)d.DayOfWeek + (d - d.Date).Hours);
        Each("DateTime format", dates, d => d.ToString("yyyy-MM-dd HH:mm:ss").Length + d.ToString("o").Length + d.TimeOfDay.ToString().Length);
        Each("DateTime parse", n => dates(n).Select(d => d.ToString("s")).ToArray(), s =>
            DateTime.Parse(s, plain).Day + DateTime.ParseExact(s, "yyyy-MM-ddTHH:mm:ss", plain).Hour);
        Each("Guid", Numbers, n => Guid.Parse(Guid.NewGuid().ToString()).ToByteArray().Length);
        Each("enum text", From(n => (DayOfWeek)(n % 7)), d => (int)Enum.Parse(typeof(DayOfWeek), d.ToString()));
        Each("enum flags", From(n => (AttributeTargets)(n % 64)), t => (t.HasFlag(AttributeTargets.Class) ? 1 : 0) + (Enum.IsDefined(typeof(AttributeTargets), t) ? 2 : 0));
        Each("Math", From(n => n / 1000.0 + 1), x => (long)(Math.Sin(x) + Math.Log(x) + Math.Pow(x, 1.5) + Math.Round(x, 2) + Math.Max(x, 9)));
        Row("Random", n => n, n =>
        {
            var random = new Random(1);
            long sum = 0;
            for (int i = 0; i < n; i++) sum += random.Next(100) + (long)(random.NextDouble() * 9);
            return sum;
        });
    }
}
