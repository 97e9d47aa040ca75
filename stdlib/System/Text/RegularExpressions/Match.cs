using System.Collections;
using System.Collections.Generic;

namespace System.Text.RegularExpressions
{
    [Serializable]
    public class Capture
    {
        internal readonly string Text;

        internal Capture(string text, Matcher.Span span)
        {
            Text = text;
            Index = span.Start;
            Length = span.End - span.Start;
        }

        public int Index { get; }
        public int Length { get; }
        public string Value => Text.Substring(Index, Length);
        public override string ToString() => Value;
    }

    [Serializable]
    public class Group : Capture
    {
        // As Matcher.Captures gives them.
        internal readonly Matcher.Span[] Spans;
        private readonly int previous;

        internal Group(string text, Matcher.Span latest, Matcher.Span[] spans, string name)
            : base(text, latest.Start < 0 ? default(Matcher.Span) : latest)
        {
            Spans = spans;
            previous = latest.Previous;
            Success = latest.Start >= 0;
            Name = name;
        }

        public string Name { get; }
        public bool Success { get; }

        public CaptureCollection Captures
        {
            get
            {
                var all = new List<Capture>();
                if (Success) all.Add(this);
                for (int i = previous; i > 0; i = Spans[i].Previous) all.Add(new Capture(Text, Spans[i]));
                all.Reverse();
                return new CaptureCollection(all.ToArray());
            }
        }

        internal static Matcher.Span None => new Matcher.Span { Start = -1 };
        public static Group Synchronized(Group inner) => inner ?? throw Error.Null("inner");
    }

    [Serializable]
    public class Match : Group
    {
        internal readonly Regex Regex;
        private readonly int begin, end;
        private GroupCollection groups;

        internal Match(Regex regex, Matcher matcher, string text, int begin, int end)
            : base(text, matcher?.Found ?? None, matcher?.Captures(), "0")
        {
            Regex = regex;
            this.begin = begin;
            this.end = end;
        }

        public static Match Empty { get; } = new Match(null, null, "", 0, 0);
        public virtual GroupCollection Groups => groups ?? (groups = new GroupCollection(this));
        public static Match Synchronized(Match inner) => inner ?? throw Error.Null("inner");

        public Match NextMatch()
        {
            if (!Success) return this;
            int origin = Regex.RightToLeft ? Index : Index + Length;
            return Regex.Search(Text, begin, end, origin, Length == 0);
        }

        public virtual string Result(string replacement)
        {
            if (replacement == null) throw Error.Null("replacement");
            if (!Success) throw Error.NotSupported("Result cannot be called on a failed Match.");
            return replacement.IndexOf('$') < 0 ? replacement
                : AppendResult(new StringBuilder(), replacement).ToString();
        }

        internal StringBuilder AppendResult(StringBuilder result, string replacement)
        {
            for (int i = 0; i < replacement.Length;)
            {
                int next = i + 1;
                string value = replacement[i] == '$' ? Substitution(replacement, ref next) : null;
                if (value == null) result.Append(replacement[i++]);
                else result.Append(value);
                if (value != null) i = next;
            }
            return result;
        }

        /// What the text after a dollar sign stands for, or null if nothing.
        private string Substitution(string replacement, ref int i)
        {
            int start = i;
            switch (replacement.At(i++))
            {
                case '$': return "$";
                case '&': return Value;
                case '_': return Text;
                case '`': return Text.Substring(0, Index);
                case '\'': return Text.Substring(Index + Length);
                case '+': return ValueAt(Regex.Program.GroupNames.Length - 1);
                case '{':
                    i = replacement.IndexOf('}', i) + 1;
                    return i == 0 ? null : ValueOf(replacement.Substring(start + 1, i - start - 2));
                default:
                    for (i = start; char.IsAsciiDigit(replacement.At(i));) i++;
                    return ValueOf(replacement.Substring(start, i - start));
            }
        }

        private string ValueOf(string name) => ValueAt(Regex.Program.IndexOf(name));

        private string ValueAt(int group) =>
            group < 0 ? null : group == 0 ? Value
            : Spans[group].Start < 0 ? "" : Text.Substring(Spans[group].Start, Spans[group].End - Spans[group].Start);
    }

    public delegate string MatchEvaluator(Match match);

    [Serializable]
    public class CaptureCollection : ICollection
    {
        private readonly Capture[] items;

        internal CaptureCollection(Capture[] items) => this.items = items;

        public Capture this[int i] => (uint)i < (uint)Count ? items[i] : throw Error.OutOfRange("i");
        public int Count => items.Length;
        public IEnumerator GetEnumerator() => items.GetEnumerator();
        public bool IsReadOnly => true;

        public bool IsSynchronized => false;

        public object SyncRoot => this;

        public void CopyTo(Array array, int arrayIndex) => DictionaryView.Copy(this, array, arrayIndex);
    }

    [Serializable]
    public class GroupCollection : ICollection
    {
        private readonly Match match;
        private readonly Program program;
        private readonly Group[] items;

        internal GroupCollection(Match match)
        {
            this.match = match;
            program = match.Regex?.Program;
            items = new Group[program?.GroupNames.Length ?? 1];
        }

        public Group this[int groupnum] =>
            At(program == null ? groupnum : Array.IndexOf(program.GroupNumbers, groupnum));
        public Group this[string groupname] => At(program?.IndexOf(groupname) ?? -1);
        public int Count => items.Length;
        public bool IsReadOnly => true;

        public bool IsSynchronized => false;

        public object SyncRoot => this;

        public void CopyTo(Array array, int arrayIndex) => DictionaryView.Copy(this, array, arrayIndex);

        public IEnumerator GetEnumerator()
        {
            for (int i = 0; i < Count; i++) yield return At(i);
        }

        private Group At(int index) =>
            (uint)index >= (uint)Count ? new Group("", Group.None, null, "") : index == 0 ? match
            : items[index]
            ?? (items[index] = new Group(match.Text, match.Spans[index], match.Spans, program.GroupNames[index]));
    }

    /// Finds its matches only as they are asked for.
    [Serializable]
    public class MatchCollection : ICollection
    {
        private readonly List<Match> found = new List<Match>();
        private Match next;

        internal MatchCollection(Match first) => next = first;

        public virtual Match this[int i] => i >= 0 && Reaches(i) ? found[i] : throw Error.OutOfRange("i");
        public int Count => Reaches(int.MaxValue) ? int.MaxValue : found.Count;
        public bool IsReadOnly => true;

        public bool IsSynchronized => false;

        public object SyncRoot => this;

        public void CopyTo(Array array, int arrayIndex) => DictionaryView.Copy(this, array, arrayIndex);

        public IEnumerator GetEnumerator()
        {
            for (int i = 0; Reaches(i); i++) yield return found[i];
        }

        private bool Reaches(int index)
        {
            for (; found.Count <= index && next.Success; next = next.NextMatch()) found.Add(next);
            return index < found.Count;
        }
    }
}
