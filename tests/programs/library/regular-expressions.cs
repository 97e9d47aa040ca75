using System;
using System.Linq;
using System.Text.RegularExpressions;

static class Program
{
    static void Show(string pattern, string input, RegexOptions options = RegexOptions.None)
    {
        try
        {
            var matches = Regex.Matches(input, pattern, options).Cast<Match>().Select(match =>
                match.Index + ":" + string.Join(",", match.Groups.Cast<Group>().Select(Describe)));
            Console.WriteLine(pattern + "  " + string.Join(" | ", matches).Replace("\n", "\\n"));
        }
        catch (ArgumentException)
        {
            Console.WriteLine(pattern + "  rejected");
        }
    }

    static string Describe(Group group) =>
        group.Success ? string.Join("+", group.Captures.Cast<Capture>().Select(capture => capture.Value)) : "-";

    static void Main()
    {
        Show(@"(\w+)@(\w+)\.(com|org)", "a@b.com, cc@dd.org, e@f.net");
        Show(@"a*?b|a{2,3}|x{,2}", "aaab aaaaa x{,2}");
        Show(@"(a|ab)(c|bcd)(d*)", "abcd");
        Show(@"(?<year>\d{4})-(\d\d)(?:-(?<day>\d\d))?", "2020-01-02 1999-12");
        Show(@"(\d,?)+", "1,2,3 4");
        Show(@"(a*)*b|(a|b)*?c", "aab abc");
        Show(@"^\w+$", "one\ntwo\n", RegexOptions.Multiline);
        Show(@"^.+$|\Z", "one\ntwo\n", RegexOptions.Singleline);
        Show(@"\b(\w)\w*\1\b", "Anna and Otto level", RegexOptions.IgnoreCase);
        Show(@"(?<=\$\d*)\d(?!\.)|(?<!\w)x(?=y)", "$12.5 xy axy");
        Show(@"(?>a+)ab|(?>b+)c", "aaab bbc");
        Show(@"[^\d\s]+|[]-]|[a-z-[aeiou]]", "ab 12]");
        Show(@"[a-z-[aeiou]]+\p{Lu}\P{L}", "abcD1");
        Show(@"(?i)straße(?-i)X|(?x: \x41 \u0042 # comment" + "\n)", "STRAßEX strassex AB");
        Show(@"\((?>[^()]+|(?<open>\()|(?<inner-open>\)))*(?(open)(?!))\)", "(a(b)(c(d))) (e");
        Show(@"(<)?\w+(?(1)>|!)", "<a> b! <c");
        Show(@"\G\d|", "12a");
        Show(@"\d+", "12 345", RegexOptions.RightToLeft);
        foreach (string bad in new[] { "(", "a)", "*", "a**", "[b-a]", @"\1", @"\q", "a{3,1}", "[a", @"\p{Nope}" })
            Show(bad, "");

        Console.WriteLine(Regex.Replace("John Smith", @"(?<first>\w+) (\w+)", "$1, ${first} $$ $& $9 ${no}"));
        Console.WriteLine(Regex.Replace("abc", "", "-") + new Regex("a").Replace("aaa", match => "" + match.Index, 2));
        Console.WriteLine(string.Join("/", Regex.Split("a1b22c", @"(\d)+")) + string.Join("/", new Regex(",").Split("a,b,c", 2)));
        Console.WriteLine(Regex.Escape("a.b [c]\t#") + Regex.Unescape(@"\x41\.\n").Length);
        Console.WriteLine(string.Join(",", new Regex("(?<b>.)(.)(?<5>.)").GetGroupNames()));
        Console.WriteLine(Regex.IsMatch(new string('a', 200000), "^(a|b)*$"));
        try { Regex.IsMatch(new string('a', 60), "(a|aa)+b", RegexOptions.None, TimeSpan.FromMilliseconds(20)); }
        catch (RegexMatchTimeoutException) { Console.WriteLine("timed out"); }
    }
}
