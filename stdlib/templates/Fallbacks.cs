//| assembly | $Coder
//| mscorlib | Encoder
//| mscorlib | Decoder

namespace System.Text
{
    [Serializable]
    public abstract partial class $CoderFallback
    {
        public static $CoderFallback ReplacementFallback => new $CoderReplacementFallback();
        public static $CoderFallback ExceptionFallback => new $CoderExceptionFallback();
        public abstract int MaxCharCount { get; }
        public abstract $CoderFallbackBuffer CreateFallbackBuffer();
    }

    public abstract partial class $CoderFallbackBuffer
    {
        public abstract int Remaining { get; }
        public abstract char GetNextChar();
        public abstract bool MovePrevious();
        public virtual void Reset() => Drain();

        internal string Drain()
        {
            var text = new StringBuilder();
            for (char c; (c = GetNextChar()) != 0;) text.Append(c);
            return text.ToString();
        }
    }

    [Serializable]
    public sealed class $CoderReplacementFallback : $CoderFallback
    {
        public $CoderReplacementFallback() : this("?") { }
        public $CoderReplacementFallback(string replacement) =>
            DefaultString = replacement ?? throw Error.Null("replacement");

        public string DefaultString { get; }
        public override int MaxCharCount => DefaultString.Length;
        public override $CoderFallbackBuffer CreateFallbackBuffer() => new $CoderReplacementFallbackBuffer(this);
        public override bool Equals(object value) =>
            (value as $CoderReplacementFallback)?.DefaultString == DefaultString;
        public override int GetHashCode() => DefaultString.GetHashCode();
    }

    public sealed partial class $CoderReplacementFallbackBuffer : $CoderFallbackBuffer
    {
        private readonly string replacement;
        private string offered = "";
        private int position;

        public $CoderReplacementFallbackBuffer($CoderReplacementFallback fallback) =>
            replacement = fallback.DefaultString;

        public override int Remaining => offered.Length - position;
        public override char GetNextChar() => Remaining > 0 ? offered[position++] : '\0';
        public override bool MovePrevious() => position > 0 && position-- > 0;

        private bool Offer(string text)
        {
            position = 0;
            return (offered = text).Length > 0;
        }
    }

    [Serializable]
    public sealed class $CoderExceptionFallback : $CoderFallback
    {
        public override int MaxCharCount => 0;
        public override $CoderFallbackBuffer CreateFallbackBuffer() => new $CoderExceptionFallbackBuffer();
        public override bool Equals(object value) => value is $CoderExceptionFallback;
        public override int GetHashCode() => 0;
    }

    public sealed partial class $CoderExceptionFallbackBuffer : $CoderFallbackBuffer
    {
        public override int Remaining => 0;
        public override char GetNextChar() => '\0';
        public override bool MovePrevious() => false;
    }

    [Serializable]
    public sealed partial class $CoderFallbackException : ArgumentException
    {
        public $CoderFallbackException() { }
        public $CoderFallbackException(string message) : base(message) { }
        public $CoderFallbackException(string message, Exception innerException) : base(message, innerException) { }

        public int Index { get; internal set; }
    }
}
