namespace System.Runtime.CompilerServices
{
    public static class FormattableStringFactory
    {
        public static FormattableString Create(string format, params object[] arguments) =>
            new Interpolation(format ?? throw Error.Null("format"), arguments ?? throw Error.Null("arguments"));

        private sealed class Interpolation : FormattableString
        {
            private readonly object[] arguments;

            public Interpolation(string format, object[] arguments)
            {
                Format = format;
                this.arguments = arguments;
            }

            public override string Format { get; }
            public override int ArgumentCount => arguments.Length;
            public override object[] GetArguments() => arguments;
            public override object GetArgument(int index) => arguments[index];
            public override string ToString(IFormatProvider formatProvider) =>
                string.Format(formatProvider, Format, arguments);
        }
    }
}
