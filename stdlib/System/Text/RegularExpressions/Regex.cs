using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using System.Threading;

namespace System.Text.RegularExpressions
{
    [Serializable]
    public class Regex : ISerializable
    {
        public static readonly TimeSpan InfiniteMatchTimeout = Timeout.InfiniteTimeSpan;

        // The patterns that the static methods were last given.
        private static readonly Dictionary<ValueTuple<string, RegexOptions, TimeSpan>, Regex> cache =
            new Dictionary<ValueTuple<string, RegexOptions, TimeSpan>, Regex>();

        private static Regex latest;

        private readonly string source;
        // A matcher that no thread is using.
        [NonSerialized] private Matcher idle;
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

        protected Regex(SerializationInfo info, StreamingContext context)
            : this(info.GetString("pattern"), (RegexOptions)info.GetInt32("options"),
                new TimeSpan(info.GetInt64("matchTimeout"))) { }

        void ISerializable.GetObjectData(SerializationInfo si, StreamingContext context)
        {
            si.AddValue("pattern", source);
            si.AddValue("options", (int)Options);
            si.AddValue("matchTimeout", MatchTimeout.Ticks);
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

        public bool IsMatch(string input) => IsMatch(input, Start(input));
        public bool IsMatch(string input, int startat)
        {
            Matcher matcher = Rent(input, startat);
            bool found = matcher.Search(startat, false);
            Return(matcher);
            return found;
        }
        public Match Match(string input) => Match(input, Start(input));
        public Match Match(string input, int startat) => Search(input, 0, input?.Length ?? 0, startat, false);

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
            if (RightToLeft || count < -1) return Replace(input, match => match.Result(replacement), count, startat);
            Matcher matcher = Rent(input, startat);
            StringBuilder result = null;
            bool plain = replacement.IndexOf('$') < 0;
            int from = 0;
            for (bool found = matcher.Search(startat, false); found && count-- != 0; found = matcher.SearchOn())
            {
                result = (result ?? new StringBuilder(input.Length + 16))
                    .Append(input, from, matcher.Found.Start - from);
                if (plain) result.Append(replacement);
                else new Match(this, matcher, input, 0, input.Length).AppendResult(result, replacement);
                from = matcher.Found.End;
            }
            Return(matcher);
            return result?.Append(input, from, input.Length - from).ToString() ?? input;
        }

        public string Replace(string input, MatchEvaluator evaluator, int count, int startat)
        {
            if (evaluator == null) throw Error.Null("evaluator");
            if (count < -1) throw Error.OutOfRange("count");
            return string.Concat(Cut(input, count, startat, (matcher, pieces) =>
                pieces.Add(evaluator(new Match(this, matcher, input, 0, input.Length)))));
        }

        public string[] Split(string input) => Split(input, 0);
        public string[] Split(string input, int count) => Split(input, count, Start(input));

        public string[] Split(string input, int count, int startat)
        {
            if (count < 0) throw Error.Negative("count");
            return Cut(input, count - 1, startat, (matcher, pieces) =>
            {
                Matcher.Span[] spans = matcher.Captures();
                for (int i = 1; i < Program.GroupNames.Length; i++)
                    if (spans[i].Start >= 0) pieces.Add(input.Substring(spans[i].Start, spans[i].End - spans[i].Start));
            });
        }

        public static bool IsMatch(string input, string pattern) => IsMatch(input, pattern, RegexOptions.None);
        public static bool IsMatch(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).IsMatch(input);
        public static bool IsMatch(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).IsMatch(input);
        public static Match Match(string input, string pattern) => Match(input, pattern, RegexOptions.None);
        public static Match Match(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).Match(input);
        public static Match Match(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).Match(input);
        public static MatchCollection Matches(string input, string pattern) =>
            Matches(input, pattern, RegexOptions.None);
        public static MatchCollection Matches(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).Matches(input);
        public static MatchCollection Matches(string input, string pattern, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).Matches(input);
        public static string[] Split(string input, string pattern) => Split(input, pattern, RegexOptions.None);
        public static string[] Split(string input, string pattern, RegexOptions options) =>
            Cached(pattern, options).Split(input);
        public static string[] Split(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).Split(input);
        public static string Replace(string input, string pattern, string replacement) =>
            Replace(input, pattern, replacement, RegexOptions.None);
        public static string Replace(string input, string pattern, string replacement, RegexOptions options) =>
            Cached(pattern, options).Replace(input, replacement);
        public static string Replace(string input, string pattern, string replacement, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).Replace(input, replacement);
        public static string Replace(string input, string pattern, MatchEvaluator evaluator) =>
            Replace(input, pattern, evaluator, RegexOptions.None);
        public static string Replace(string input, string pattern, MatchEvaluator evaluator, RegexOptions options) =>
            Cached(pattern, options).Replace(input, evaluator);
        public static string Replace(string input, string pattern, MatchEvaluator evaluator, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).Replace(input, evaluator);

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

        internal Match Search(string input, int begin, int end, int origin, bool afterEmpty)
        {
            Matcher matcher = Rent(input, origin).Over(input, begin, end);
            Match match = matcher.Search(origin, afterEmpty) ? new Match(this, matcher, input, begin, end)
                : RegularExpressions.Match.Empty;
            Return(matcher);
            return match;
        }

        private Matcher Rent(string input, int startat)
        {
            if ((uint)startat > (uint)(input ?? throw Error.Null("input")).Length) throw Error.OutOfRange("startat");
            return (Intrinsics.Exchange(ref idle, null) ?? new Matcher(this)).Over(input, 0, input.Length);
        }

        private void Return(Matcher matcher) => Volatile.Write(ref idle, matcher.Over(null, 0, 0));

        private int Start(string input) => RightToLeft ? (input ?? throw Error.Null("input")).Length : 0;

        /// The text around at most so many matches (all, if negative), with whatever the callback adds for each.
        private string[] Cut(string input, int count, int start, Action<Matcher, List<string>> between)
        {
            var pieces = new List<string>(8);
            Matcher matcher = Rent(input, start);
            int from = 0, to = input.Length;
            for (bool found = matcher.Search(start, false); found && count-- != 0; found = matcher.SearchOn())
            {
                Matcher.Span match = matcher.Found;
                pieces.Add(RightToLeft ? input.Substring(match.End, to - match.End)
                    : input.Substring(from, match.Start - from));
                if (RightToLeft) to = match.Start;
                else from = match.End;
                between(matcher, pieces);
            }
            Return(matcher);
            pieces.Add(input.Substring(from, to - from));
            if (RightToLeft) pieces.Reverse();
            return pieces.ToArray();
        }

        private static Regex Cached(string pattern, RegexOptions options) =>
            Cached(pattern, options, InfiniteMatchTimeout);

        private static Regex Cached(string pattern, RegexOptions options, TimeSpan timeout)
        {
            Regex regex = latest;
            if (regex?.source == (pattern ?? throw Error.Null("pattern")) && regex.Options == options
                && regex.MatchTimeout == timeout)
                return regex;
            var key = new ValueTuple<string, RegexOptions, TimeSpan>(pattern, options, timeout);
            lock (cache)
            {
                if (cache.TryGetValue(key, out regex)) return latest = regex;
                if (cache.Count > 4 * CacheSize) cache.Clear();
                return latest = cache[key] = new Regex(pattern, options, timeout);
            }
        }
    }
}
