using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    public sealed partial class String
    {
        public static string Concat(object arg0) => arg0?.ToString() ?? "";
        public static string Concat(object arg0, object arg1) => Concat(arg0?.ToString(), arg1?.ToString());
        public static string Concat(object arg0, object arg1, object arg2) =>
            Concat(arg0?.ToString(), arg1?.ToString(), arg2?.ToString());
        public static string Concat(params object[] args) => Join("", Texts(args ?? throw Error.Null("args")));
        public static string Concat(params string[] values) => Join("", values ?? throw Error.Null("values"));
        public static string Concat(IEnumerable<string> values) => Join<string>("", values);
        public static string Concat<T>(IEnumerable<T> values) => Join("", values);

        public static string Concat(string str0, string str1)
        {
            if (IsNullOrEmpty(str0)) return str1 ?? "";
            if (IsNullOrEmpty(str1)) return str0;
            string result = Allocate((long)str0.length + str1.length);
            result.Put(result.Put(0, str0), str1);
            return result;
        }

        public static string Concat(string str0, string str1, string str2)
        {
            string a = str0 ?? "", b = str1 ?? "", c = str2 ?? "";
            string result = Allocate((long)a.length + b.length + c.length);
            result.Put(result.Put(result.Put(0, a), b), c);
            return result;
        }

        public static string Concat(string str0, string str1, string str2, string str3)
        {
            string a = str0 ?? "", b = str1 ?? "", c = str2 ?? "", d = str3 ?? "";
            string result = Allocate((long)a.length + b.length + c.length + d.length);
            result.Put(result.Put(result.Put(result.Put(0, a), b), c), d);
            return result;
        }

        public static string Join(string separator, params string[] value) =>
            Join(separator, value, 0, (value ?? throw Error.Null("value")).Length);

        public static string Join(string separator, params object[] values)
        {
            if (values == null) throw Error.Null("values");
            // The Framework documents this quirk.
            return values.Length == 0 || values[0] == null ? "" : Join(separator, Texts(values));
        }

        public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);

        public static string Join<T>(string separator, IEnumerable<T> values)
        {
            if (values == null) throw Error.Null("values");
            if (values is List<string> list) return Join(separator, list.Items, 0, list.Count);
            var text = new StringBuilder(64);
            string pending = null;
            foreach (T item in values)
            {
                text.Append(pending);
                if (Intrinsics.SameType<T, int>()) text.Append((int)(object)item);
                else if (item != null) text.Append(item.ToString());
                pending = separator;
            }
            return text.ToString();
        }

        public static string Join(string separator, string[] value, int startIndex, int count)
        {
            if (value == null) throw Error.Null("value");
            Check.Span(value.Length, startIndex, count);
            if (count == 0) return "";
            separator = separator ?? "";
            int end = startIndex + count, written = 0;
            long total = (long)separator.length * (count - 1);
            for (int i = startIndex; i < end; i++) total += value[i]?.length ?? 0;
            string result = Allocate(total);
            for (int i = startIndex; i < end; i++)
            {
                string part = value[i] ?? "", gap = i > startIndex ? separator : "";
                // Another thread may have replaced an element since it was measured.
                if ((long)gap.length + part.length > total - written)
                    return Join(separator, (string[])value.Clone(), startIndex, count);
                if (gap.length == 1) result.At(written++) = gap.firstChar;
                else if (gap.length != 0) written = result.Put(written, gap);
                written = result.Put(written, part);
            }
            return result.Slice(0, written);
        }

        private static string[] Texts(object[] values)
        {
            var texts = new string[values.Length];
            for (int i = 0; i < texts.Length; i++) texts[i] = values[i]?.ToString();
            return texts;
        }

        public static string Format(string format, object arg0) => Format(null, format, arg0);
        public static string Format(string format, object arg0, object arg1) => Format(null, format, arg0, arg1);
        public static string Format(string format, object arg0, object arg1, object arg2) =>
            Format(null, format, arg0, arg1, arg2);
        public static string Format(string format, params object[] args) => Format((IFormatProvider)null, format, args);
        public static string Format(IFormatProvider provider, string format, object arg0) =>
            Room(format).AppendFormat(provider, format, arg0).ToString();
        public static string Format(IFormatProvider provider, string format, object arg0, object arg1) =>
            Room(format).AppendFormat(provider, format, arg0, arg1).ToString();
        public static string Format(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
            Room(format).AppendFormat(provider, format, arg0, arg1, arg2).ToString();
        public static string Format(IFormatProvider provider, string format, params object[] args) =>
            Room(format).AppendFormat(provider, format, args).ToString();
        private static StringBuilder Room(string format) =>
            new StringBuilder((format ?? throw Error.Null("format")).length + 24);
    }
}
