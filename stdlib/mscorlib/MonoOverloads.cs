namespace System
{
    // Mono's own profile has these overloads, and its compiler picks them for ordinary Framework source, so programs
    // built there refer to them. They are internal: the runtime finds them, and compilers do not see them.

    public sealed partial class String
    {
        internal string[] Split(char separator, StringSplitOptions options) => Split(new[] { separator }, options);
        internal string[] Split(char separator, int count, StringSplitOptions options) =>
            Split(new[] { separator }, count, options);
        internal string[] Split(string separator, StringSplitOptions options) => Split(new[] { separator }, options);
        internal string Trim(char trimChar) => Trim(new[] { trimChar });
        internal string TrimStart(char trimChar) => TrimStart(new[] { trimChar });
        internal string TrimEnd(char trimChar) => TrimEnd(new[] { trimChar });
        internal string TrimStart() => TrimStart(null);
        internal string TrimEnd() => TrimEnd(null);
        internal bool Contains(char value) => IndexOf(value) >= 0;
    }

    public abstract partial class Array
    {
        internal static void Reverse<T>(T[] array) => ReverseItems(array ?? throw Error.Null("array"), 0, array.Length);
        internal static void Reverse<T>(T[] array, int index, int length) =>
            ReverseItems(array ?? throw Error.Null("array"), index, length);
    }
}
