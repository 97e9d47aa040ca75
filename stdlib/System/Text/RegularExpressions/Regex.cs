using System.Collections.Generic;
using System.Threading;

namespace System.Text.RegularExpressions
{
    [Serializable]
    public class Regex
    {
        public static readonly TimeSpan InfiniteMatchTimeout = Timeout.InfiniteTimeSpan;

        // The patterns that the static methods were last given.
        private static readonly Dictionary<string, Regex> cache = new Dictionary<string, Regex>();

        private readonly string source;
        internal readonly Program Program;

        public Regex(string pattern) : this(pattern, RegexOptions.None) { }
        public Regex(string pattern, RegexOptions options) : this(pattern, options, InfiniteMatchTimeout) { }

        public Regex(string pattern, RegexOptions options, TimeSpan matchTimeout)
        {
            source = pattern ?? throw Error.Null("pattern");
            Options = options;
            MatchTimeout = Deadline.Milliseconds(matchTimeout) != 0 ? matchTimeout
                : throw Error.OutOfRange("matchTimeout");
            Program = new Program(pattern, options);
        }

        public static int CacheSize { get; set; } = 15;
        public RegexOptions Options { get; }
        public TimeSpan MatchTimeout { get; }
        public bool RightToLeft => (Options & RegexOptions.RightToLeft) != 0;
        public override string ToString() => source;

        public string[] GetGroupNames() => (string[])Program.GroupNames.Clone();
        public int[] GetGroupNumbers() => (int[])Program.GroupNumbers.Clone();
        public string GroupNameFromNumber(int i) =>
            Array.ItemOrDefault(Program.GroupNames, Array.IndexOf(Program.GroupNumbers, i)) ?? "";
        public int GroupNumberFromName(string name) =>
            Program.IndexOf(name ?? throw Error.Null("name")) < 0 ? -1 : Program.GroupNumbers[Program.IndexOf(name)];

        public bool IsMatch(string input) => Match(input).Success;
        public bool IsMatch(string input, int startat) => Match(input, startat).Success;
        public Match Match(string input) => Match(input, Start(input));
        public Match Match(string input, int startat) =>
            Search(input, 0, (input ?? throw Error.Null("input")).Length,
            (uint)startat <= (uint)input.Length ? startat : throw Error.OutOfRange("startat"), false);

        public Match Match(string input, int beginning, int length)
        {
            Check.Span((input ?? throw Error.Null("input")).Length, beginning, length);
            return Search(input, beginning, beginning + length, RightToLeft ? beginning + length : beginning, false);
        }

        public MatchCollection Matches(string input) => Matches(input, Start(input));
        public MatchCollection Matches(string input, int startat) => new MatchCollection(Match(input, startat));

        public string Replace(string input, string replacement) => Replace(input, replacement, -1);
        public string Replace(string input, string replacement, int count) =>
            Replace(input, replacement, count, Start(input));
        public string Replace(string input, MatchEvaluator evaluator) => Replace(input, evaluator, -1);
        public string Replace(string input, MatchEvaluator evaluator, int count) =>
            Replace(input, evaluator, count, Start(input));

        public string Replace(string input, string replacement, int count, int startat)
        {
            if (replacement == null) throw Error.Null("replacement");
            return Replace(input, match => match.Result(replacement), count, startat);
        }

        public string Replace(string input, MatchEvaluator evaluator, int count, int startat)
        {
            if (evaluator == null) throw Error.Null("evaluator");
            if (count < -1) throw Error.OutOfRange("count");
            return string.Concat(Cut(input, count, startat, (match, pieces) => pieces.Add(evaluator(match))));
        }

        public string[] Split(string input) => Split(input, 0);
        public string[] Split(string input, int count) => Split(input, count, Start(input));

        public string[] Split(string input, int count, int startat)
        {
            if (count < 0) throw Error.Negative("count");
            return Cut(input, count - 1, startat, (match, pieces) =>
            {
                for (int i = 1; i < match.Groups.Count; i++)
                    if (match.Groups.At(i).Success) pieces.Add(match.Groups.At(i).Value);
            });
        }

        public static bool IsMatch(string input, string pattern) => IsMatch(input, pattern, RegexOptions.None);
        public static bool IsMatch(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).IsMatch(input);
        public static bool IsMatch(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            new Regex(pattern, options, matchTimeout).IsMatch(input);
        public static Match Match(string input, string pattern) => Match(input, pattern, RegexOptions.None);
        public static Match Match(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).Match(input);
        public static Match Match(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            new Regex(pattern, options, matchTimeout).Match(input);
        public static MatchCollection Matches(string input, string pattern) =>
            Matches(input, pattern, RegexOptions.None);
        public static MatchCollection Matches(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).Matches(input);
        public static MatchCollection Matches(string input, string pattern, RegexOptions options,
            TimeSpan matchTimeout) => new Regex(pattern, options, matchTimeout).Matches(input);
        public static string[] Split(string input, string pattern) => Split(input, pattern, RegexOptions.None);
        public static string[] Split(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).Split(input);
        public static string[] Split(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            new Regex(pattern, options, matchTimeout).Split(input);
        public static string Replace(string input, string pattern, string replacement) =>
            Replace(input, pattern, replacement, RegexOptions.None);
        public static string Replace(string input, string pattern, string replacement, RegexOptions options) =>
            Cached(pattern, options).Replace(input, replacement);
        public static string Replace(string input, string pattern, string replacement, RegexOptions options,
            TimeSpan matchTimeout) => new Regex(pattern, options, matchTimeout).Replace(input, replacement);
        public static string Replace(string input, string pattern, MatchEvaluator evaluator) =>
            Replace(input, pattern, evaluator, RegexOptions.None);
        public static string Replace(string input, string pattern, MatchEvaluator evaluator, RegexOptions options) =>
            Cached(pattern, options).Replace(input, evaluator);
        public static string Replace(string input, string pattern, MatchEvaluator evaluator, RegexOptions options,
            TimeSpan matchTimeout) => new Regex(pattern, options, matchTimeout).Replace(input, evaluator);

        public static string Unescape(string str) => Parser.Unescape(str ?? throw Error.Null("str"));

        public static string Escape(string str)
        {
            var text = new StringBuilder();
            foreach (char c in (str ?? throw Error.Null("str")))
            {
                int special = "\t\n\f\r #$()*+.?[\\^{|".IndexOf(c);
                (special >= 0 ? text.Append('\\') : text).Append((uint)special < 4 ? "tnfr"[special] : c);
            }
            return text.ToString();
        }

        /// After an empty match, the next attempt starts one character further on.
        internal Match Search(string input, int begin, int end, int origin, bool afterEmpty)
        {
            var matcher = new Matcher(Program, input, begin, end, MatchTimeout);
            int step = RightToLeft ? -1 : 1;
            return matcher.Search(origin, afterEmpty ? origin + step : origin, step)
                ? new Match(this, matcher, input, begin, end) : RegularExpressions.Match.Empty;
        }

        private int Start(string input) => RightToLeft ? (input ?? throw Error.Null("input")).Length : 0;

        /// The text around at most so many matches (all, if negative), with whatever the callback adds for each.
        private string[] Cut(string input, int count, int start, Action<Match, List<string>> between)
        {
            var pieces = new List<string>();
            int from = 0, to = (input ?? throw Error.Null("input")).Length;
            for (Match match = Match(input, start); match.Success && count-- != 0; match = match.NextMatch())
            {
                int after = match.Index + match.Length;
                pieces.Add(RightToLeft ? input.Substring(after, to - after)
                    : input.Substring(from, match.Index - from));
                if (RightToLeft) to = match.Index;
                else from = after;
                between(match, pieces);
            }
            pieces.Add(input.Substring(from, to - from));
            if (RightToLeft) pieces.Reverse();
            return pieces.ToArray();
        }

        private static Regex Cached(string pattern, RegexOptions options)
        {
            lock (cache)
            {
                if (cache.TryGetValue(pattern ?? throw Error.Null("pattern"), out Regex regex)
                    && regex.Options == options) return regex;
                if (cache.Count > 4 * CacheSize) cache.Clear();
                return cache[pattern] = new Regex(pattern, options);
            }
        }
    }
}
