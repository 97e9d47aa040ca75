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
        private readonly Matcher.Span[] spans;

        internal Group(string text, Matcher.Span[] spans, string name)
            : base(text, spans.Length > 0 ? spans[spans.Length - 1] : default(Matcher.Span))
        {
            this.spans = spans;
            Name = name;
        }

        public string Name { get; }
        public bool Success => spans.Length > 0;
        public CaptureCollection Captures =>
            new CaptureCollection(Array.ConvertAll(spans, span => new Capture(Text, span)));
    }

    [Serializable]
    public class Match : Group
    {
        private readonly Regex regex;
        private readonly Matcher matcher;
        private readonly int begin, end;
        private GroupCollection groups;

        internal Match(Regex regex, Matcher matcher, string text, int begin, int end)
            : base(text, matcher?.Captures(0) ?? new Matcher.Span[0], "0")
        {
            this.regex = regex;
            this.matcher = matcher;
            this.begin = begin;
            this.end = end;
        }

        public static Match Empty { get; } = new Match(null, null, "", 0, 0);
        public virtual GroupCollection Groups => groups ?? (groups = ListGroups());

        public Match NextMatch()
        {
            if (!Success) return this;
            int origin = regex.RightToLeft ? Index : Index + Length;
            return regex.Search(Text, begin, end, origin, Length == 0);
        }

        public virtual string Result(string replacement)
        {
            if (replacement == null) throw Error.Null("replacement");
            if (!Success) throw Error.NotSupported("Result cannot be called on a failed Match.");
            if (replacement.IndexOf('$') < 0) return replacement;
            var result = new StringBuilder();
            for (int i = 0; i < replacement.Length;)
            {
                int next = i + 1;
                string value = replacement[i] == '$' ? Substitution(replacement, ref next) : null;
                if (value == null) result.Append(replacement[i++]);
                else result.Append(value);
                if (value != null) i = next;
            }
            return result.ToString();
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
                case '+': return Groups.At(Groups.Count - 1).Value;
                case '{':
                    i = replacement.IndexOf('}', i) + 1;
                    return i == 0 ? null : ValueOf(replacement.Substring(start + 1, i - start - 2));
                default:
                    for (i = start; char.IsAsciiDigit(replacement.At(i));) i++;
                    return ValueOf(replacement.Substring(start, i - start));
            }
        }

        private string ValueOf(string name) => regex.Program.IndexOf(name) < 0 ? null : Groups[name].Value;

        private GroupCollection ListGroups()
        {
            var all = new Group[regex?.Program.GroupNames.Length ?? 1];
            all[0] = this;
            for (int i = 1; i < all.Length; i++)
                all[i] = new Group(Text, matcher.Captures(i), regex.Program.GroupNames[i]);
            return new GroupCollection(all, regex?.Program);
        }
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
        private readonly Group[] items;
        private readonly Program program;

        internal GroupCollection(Group[] items, Program program)
        {
            this.items = items;
            this.program = program;
        }

        public Group this[int groupnum] =>
            At(program == null ? groupnum : Array.IndexOf(program.GroupNumbers, groupnum));
        public Group this[string groupname] => At(program?.IndexOf(groupname) ?? -1);
        public int Count => items.Length;
        public IEnumerator GetEnumerator() => items.GetEnumerator();
        public bool IsReadOnly => true;

        public bool IsSynchronized => false;

        public object SyncRoot => this;

        public void CopyTo(Array array, int arrayIndex) => DictionaryView.Copy(this, array, arrayIndex);

        internal Group At(int index) =>
            (uint)index < (uint)Count ? items[index] : new Group("", new Matcher.Span[0], "");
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
