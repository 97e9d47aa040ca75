using System;
using System.Collections.Specialized;
using System.Globalization;
using System.Linq;
using System.Threading;

static class Program
{
    static void Show(params object[] values) => Console.WriteLine(string.Join(" | ", values));

    static void Main()
    {
        var page = new Uri("HTTP://me@Example.test:8080/a/./b/../c d?q=1&r=%26#top");
        Show(page.Scheme, page.UserInfo, page.Host, page.Port, page.AbsolutePath, page.Query, page.Fragment, page.AbsoluteUri);
        Show(page.LocalPath, string.Join(",", page.Segments), page.IsDefaultPort, page == new Uri("http://example.test:8080/a/c%20d?q=1&r=%26"));
        var origin = new Uri("http://a/b/c/d;p?q");
        foreach (string reference in new[] { "g", "./g/", "/g", "//g", "?y", "#s", "../../../g", "..", "ftp://x/" })
            Console.Write(new Uri(origin, reference).AbsoluteUri + " ");
        Show(origin.MakeRelativeUri(new Uri("http://a/b/x/y")), new Uri("/tmp/a b#1").AbsoluteUri, new Uri("file:///tmp/a%20b").LocalPath);
        Uri parsed;
        Show(Uri.TryCreate("no scheme", UriKind.Absolute, out parsed), Uri.TryCreate("http://a:port/", UriKind.Absolute, out parsed));
        Show(Uri.EscapeDataString("a b/é"), Uri.UnescapeDataString("%C3%A9%zz").Length);

        var query = new NameValueCollection { { "a", "1" }, { "A", "2" }, { "b", null } };
        Show(query["a"], query[1] == null, string.Join(",", query.AllKeys));

        var german = new CultureInfo("de-de");
        var day = new DateTime(2021, 1, 3, 14, 5, 0);
        Show(german.Name, german.Parent.Name, german.LCID, new CultureInfo(0x809).Name, german.EnglishName, german.IsNeutralCulture);
        Thread.CurrentThread.CurrentCulture = german;
        Show((-1234.5).ToString("N1"), double.Parse("1.234,5") * 2, day.ToString("D"), DateTime.Parse("03.01.2021 14:05") == day);
        Thread.CurrentThread.CurrentCulture = new CultureInfo("en-US");
        Show(1234.5.ToString("C"), day, CultureInfo.CurrentCulture.TextInfo.ToTitleCase("war AND peace's end"));
        foreach (CalendarWeekRule rule in Enum.GetValues(typeof(CalendarWeekRule)))
            Console.Write(german.Calendar.GetWeekOfYear(day, rule, DayOfWeek.Monday) + " ");
        Show(day.ToOADate().ToString("F5"), DateTime.FromOADate(-1.25).ToString("s"));
        var words = new[] { "co-op", "Coop", "coop", "cop", "côte", "cote", "Cote", "_x", "10", "9", "Z", "a" };
        Show(string.Join(" ", words.OrderBy(word => word).Select(word => word.Replace('ô', '^'))));
        Show("e\u0301".Normalize().Length, "\u00e9".Normalize(System.Text.NormalizationForm.FormD).Length, char.GetNumericValue('\u00bd'));
    }
}
