using System.Collections;

namespace System.Globalization
{
    /// A text element is a character, or a surrogate pair, with the combining marks after it.
    [Serializable]
    public class StringInfo
    {
        public StringInfo() : this("") { }
        public StringInfo(string value) => String = value ?? throw Error.Null("value");

        public string String { get; set; }
        public int LengthInTextElements => ParseCombiningCharacters(String).Length;

        public string SubstringByTextElements(int startingTextElement) =>
            SubstringByTextElements(startingTextElement, LengthInTextElements - startingTextElement);

        public string SubstringByTextElements(int startingTextElement, int lengthInTextElements)
        {
            int[] starts = ParseCombiningCharacters(String);
            Check.Span(starts.Length, startingTextElement, lengthInTextElements);
            int Start(int element) => element < starts.Length ? starts[element] : String.Length;
            int from = Start(startingTextElement);
            return String.Substring(from, Start(startingTextElement + lengthInTextElements) - from);
        }

        public static string GetNextTextElement(string str) => GetNextTextElement(str, 0);
        public static string GetNextTextElement(string str, int index) =>
            index == (str ?? throw Error.Null("str")).Length ? "" : str.Substring(index, End(str, index) - index);
        public static TextElementEnumerator GetTextElementEnumerator(string str) => GetTextElementEnumerator(str, 0);
        public static TextElementEnumerator GetTextElementEnumerator(string str, int index) =>
            new TextElementEnumerator(str ?? throw Error.Null("str"), index);

        public static int[] ParseCombiningCharacters(string str)
        {
            var starts = new Growable<int>((str ?? throw Error.Null("str")).Length);
            for (int i = 0; i < str.Length; i = End(str, i)) starts.Add(i);
            return starts.ToArray();
        }

        private static int End(string text, int index)
        {
            bool takesMarks = !char.IsControl(text, index) && !IsMark(text, index);
            do index += char.IsSurrogatePair(text, index) ? 2 : 1;
            while (takesMarks && index < text.Length && IsMark(text, index));
            return index;
        }

        private static bool IsMark(string text, int index) =>
            (uint)(char.GetUnicodeCategory(text, index) - UnicodeCategory.NonSpacingMark) <= 2;
    }

    [Serializable]
    public class TextElementEnumerator : IEnumerator
    {
        private readonly string text;
        private readonly int start;
        private string element;

        internal TextElementEnumerator(string text, int start)
        {
            this.text = text;
            ElementIndex = this.start = start;
        }

        public int ElementIndex { get; private set; }
        public object Current => GetTextElement();
        public string GetTextElement() => string.IsNullOrEmpty(element) ? throw Error.NotPositioned() : element;
        public bool MoveNext() =>
            (element = StringInfo.GetNextTextElement(text, ElementIndex += element?.Length ?? 0)).Length > 0;

        public void Reset()
        {
            ElementIndex = start;
            element = null;
        }
    }
}
