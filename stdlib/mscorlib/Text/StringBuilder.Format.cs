using System.Globalization;

namespace System.Text
{
    /// Composite formatting: "{index[,width][:format]}".
    public sealed partial class StringBuilder
    {
        private const int NumberLimit = 1000000;

        public StringBuilder AppendFormat(string format, object arg0) => AppendFormat(null, format, arg0);
        public StringBuilder AppendFormat(string format, object arg0, object arg1) =>
            AppendFormat(null, format, arg0, arg1);
        public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) =>
            AppendFormat(null, format, arg0, arg1, arg2);
        public StringBuilder AppendFormat(string format, params object[] args) =>
            AppendFormat((IFormatProvider)null, format, args);
        public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0) =>
            AppendFormat(provider, format, new[] { arg0 });
        public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1) =>
            AppendFormat(provider, format, new[] { arg0, arg1 });
        public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1,
            object arg2) => AppendFormat(provider, format, new[] { arg0, arg1, arg2 });

        public StringBuilder AppendFormat(IFormatProvider provider, string format, params object[] args)
        {
            if (format == null) throw Error.Null("format");
            if (args == null) throw Error.Null("args");
            ICustomFormatter custom = provider == null || provider.GetType() == typeof(CultureInfo) ? null
                : (ICustomFormatter)provider.GetFormat(typeof(ICustomFormatter));
            // The NUL that ends every string stops each scan below.
            for (int i = 0; i < format.Length; i++)
            {
                char c = format.At(i);
                if (c != '{' && c != '}' || format.At(++i) == c)
                {
                    Append(c);
                    continue;
                }
                if (c == '}') throw Error.Format();
                int index = ReadNumber(format, ref i), width = 0;
                if (index >= args.Length)
                    throw Error.Format(
                        "Index (zero based) must be greater than or equal to zero and less than the size of the "
                        + "argument list.");
                if (format.At(i) == ',')
                {
                    do i++; while (format.At(i) == ' ');
                    bool left = format.At(i) == '-';
                    if (left) i++;
                    width = left ? -ReadNumber(format, ref i) : ReadNumber(format, ref i);
                }
                string specifier = format.At(i) == ':' ? ReadSpecifier(format, ref i) : null;
                if (format.At(i) != '}') throw Error.Format();
                AppendItem(args[index], specifier, width, provider, custom);
            }
            return this;
        }

        private void AppendItem(object item, string specifier, int width, IFormatProvider provider,
            ICustomFormatter custom)
        {
            int start = length;
            string text = custom?.Format(specifier, item, provider) ?? item as string;
            if (text != null) Append(text);
            else if (item is int number) NumberFormatter.Append(this, number, TypeCode.Int32, specifier, provider);
            else if (item is long large) NumberFormatter.Append(this, large, TypeCode.Int64, specifier, provider);
            else if (item is double real) NumberFormatter.Append(this, real, false, specifier, provider);
            else if (item is IFormattable formattable) Append(formattable.ToString(specifier, provider));
            else Append(item);
            int padding = Math.Abs(width) - (length - start);
            if (padding <= 0) return;
            if (width < 0) start = length;
            OpenGap(start, padding);
            for (int i = 0; i < padding; i++) buffer[start + i] = ' ';
        }

        private static int ReadNumber(string format, ref int i)
        {
            if (!char.IsAsciiDigit(format.At(i))) throw Error.Format();
            int value = 0;
            while (char.IsAsciiDigit(format.At(i)) && value < NumberLimit) value = value * 10 + format.At(i++) - '0';
            while (format.At(i) == ' ') i++;
            return value;
        }

        private static string ReadSpecifier(string format, ref int i)
        {
            int start = ++i;
            bool escaped = false;
            for (; i < format.Length; i++)
            {
                char c = format.At(i);
                if (c != '{' && c != '}') continue;
                if (format.At(i + 1) != c) break;
                escaped = true;
                i++;
            }
            if (i == start) return null;
            string specifier = format.Substring(start, i - start);
            return escaped ? specifier.Replace("{{", "{").Replace("}}", "}") : specifier;
        }
    }
}
