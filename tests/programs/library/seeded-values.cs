// Many generated values through formatting, parsing, arithmetic and the collections, reduced to one line each.
// not on Mono: its FileStream misplaces a byte after a seek past the end.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

static class Program
{
    static readonly Random Dice = new Random(7);
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
    static bool verbose;

    static void Run(string name, Func<object> sample)
    {
        uint digest = 0;
        for (int i = 0; i < 400; i++)
        {
            string text;
            try { text = Convert.ToString(sample(), Invariant); }
            catch (Exception error) { text = error.GetType().Name; }
            if (verbose) Console.WriteLine(name + " " + text);
            foreach (char c in text + ";") digest = digest * 31 + c;
        }
        Console.WriteLine(name + " " + digest);
    }

    static T Pick<T>(params T[] choices) => choices[Dice.Next(choices.Length)];
    static int Bits() => Dice.Next(int.MinValue, int.MaxValue) >> Dice.Next(32);
    static double Real() => Bits() * Pick(1, 0.001, 1e-9, 1e12, 1.0 / 3, 0.125);
    static decimal Money() => new decimal(Bits() | 1, Pick(0, Bits()), Pick(0, 0, Bits()), Dice.Next(2) == 0, (byte)Dice.Next(29));
    static DateTime Moment() => new DateTime((long)(Dice.NextDouble() * DateTime.MaxValue.Ticks));
    static string Word(string letters, int most) => new string(Enumerable.Range(0, Dice.Next(most)).Select(i => letters[Dice.Next(letters.Length)]).ToArray());
    static string Picture() => Pick("G", "N", "F5", "E", "G9", "C", "0.0#", "#,#", "00.0E+0", "#.##%", "0;(0)", "0,,.00", "'x'0.");

    static void Main(string[] args)
    {
        verbose = args.Length > 0;
        Run("integers", () => ((long)Bits() * Bits()).ToString(Picture(), Invariant));
        Run("doubles", () => Real().ToString(Picture(), Invariant));
        Run("round trips", () => { double value = Real(); return double.Parse(value.ToString("R", Invariant), Invariant) == value; });
        Run("decimals", () => Money().ToString(Picture(), Invariant));
        Run("sums", () => Money() + Money());
        Run("products", () => (Money() * Money()).ToString("G29", Invariant));
        Run("quotients", () => Money() / Money());
        Run("remainders", () => (Money() % Money()).ToString("G29", Invariant));
        Run("roundings", () => Math.Round(Money(), Dice.Next(29)) + " " + (decimal)(Bits() * 0.125));
        Run("parsing", () => decimal.Parse(Word("0123456789012345678901234.,-e ", 8), NumberStyles.Number, Invariant));
        Run("dates", () => Moment().AddMonths(Dice.Next(-30, 30)).ToString(Pick("o", "F", "r", "yy-M-d h:m t", "g"), Invariant));
        Run("date parsing", () => DateTime.Parse(Moment().ToString(Pick("o", "F", "s", "G", "D"), Invariant), Invariant).Ticks);
        Run("durations", () => TimeSpan.Parse(new TimeSpan((long)Bits() * Bits()).ToString(Pick("c", "G"), Invariant), Invariant));
        Run("searches", () => { string s = Word("ab", 40), t = Word("ab", 5); return s.IndexOf(t, StringComparison.Ordinal) + s.Replace(t, "<>") + s.LastIndexOf('a'); });
        Run("splits", () => string.Join("|", Word("ab,;", 30).Split(Word(",;", 3).ToCharArray(), Dice.Next(9), (StringSplitOptions)Dice.Next(2))));
        Run("ordinal", () => Math.Sign(string.CompareOrdinal(Word("aaab", 20), Word("aaab", 20))));
        Run("dictionary order", () => Math.Sign(string.Compare(Word("aAbB1 _", 5), Word("aAbB1 _", 5), StringComparison.InvariantCulture)));
        Run("utf-8", () => Convert.ToBase64String(Encoding.UTF8.GetBytes(Word("aaaaaaaaé€", 80))));
        Run("ties", () => { var items = Word("abcdef", 60).Select((c, i) => c + "" + i).ToList(); items.Sort((a, b) => a[0] - b[0]); return string.Concat(items); });
        var tree = new SortedSet<int>();
        Run("tree", () => { tree.Add(Dice.Next(99)); tree.Remove(Dice.Next(99)); return string.Join(",", tree.GetViewBetween(20, 70)); });
        var table = new Dictionary<int, int>();
        Run("table", () => { table[Dice.Next(50)] = 1; table.Remove(Dice.Next(50)); return string.Join(",", table.Keys); });
        using (var file = new FileStream(Path.GetTempFileName(), FileMode.Create, FileAccess.ReadWrite, FileShare.None, 16, FileOptions.DeleteOnClose))
            foreach (Stream stream in new Stream[] { file, new MemoryStream(), new BufferedStream(new MemoryStream(), 16) })
                Run("stream", () => Exercise(stream));
    }

    static string Exercise(Stream stream)
    {
        byte[] bytes = Encoding.ASCII.GetBytes(Word("abcdef", 40));
        switch (Dice.Next(7))
        {
            case 0: stream.Position = Dice.Next(100); break;
            case 1: stream.WriteByte(7); break;
            case 2: return "" + stream.ReadByte();
            case 3: stream.Write(bytes, 0, bytes.Length); break;
            case 4: return BitConverter.ToString(new BinaryReader(stream).ReadBytes(bytes.Length));
            case 5: stream.Flush(); stream.SetLength(stream.Position + Dice.Next(20)); break;
        }
        return stream.Position + "/" + stream.Length;
    }
}
