using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;

namespace System.Xml
{
    public enum XmlDateTimeSerializationMode { Local, Utc, Unspecified, RoundtripKind }

    /// Values as XML Schema writes them.
    public class XmlConvert
    {
        private static CultureInfo Plain => CultureInfo.InvariantCulture;

        public static string ToString(sbyte value) => value.ToString(Plain);
        public static sbyte ToSByte(string s) => sbyte.Parse(s, Plain);
        public static string ToString(byte value) => value.ToString(Plain);
        public static byte ToByte(string s) => byte.Parse(s, Plain);
        public static string ToString(short value) => value.ToString(Plain);
        public static short ToInt16(string s) => short.Parse(s, Plain);
        public static string ToString(ushort value) => value.ToString(Plain);
        public static ushort ToUInt16(string s) => ushort.Parse(s, Plain);
        public static string ToString(int value) => value.ToString(Plain);
        public static int ToInt32(string s) => int.Parse(s, Plain);
        public static string ToString(uint value) => value.ToString(Plain);
        public static uint ToUInt32(string s) => uint.Parse(s, Plain);
        public static string ToString(long value) => value.ToString(Plain);
        public static long ToInt64(string s) => long.Parse(s, Plain);
        public static string ToString(ulong value) => value.ToString(Plain);
        public static ulong ToUInt64(string s) => ulong.Parse(s, Plain);
        public static string ToString(decimal value) => value.ToString(Plain);
        public static decimal ToDecimal(string s) => decimal.Parse(s, Plain);
        public static string ToString(float value) => value.ToString("R", Plain).Replace("Infinity", "INF");
        public static float ToSingle(string s) => float.Parse(s.Replace("INF", "Infinity"), NumberStyles.Float, Plain);
        public static string ToString(double value) => value.ToString("R", Plain).Replace("Infinity", "INF");
        public static double ToDouble(string s) =>
            double.Parse(s.Replace("INF", "Infinity"), NumberStyles.Float, Plain);
        public static string ToString(char value) => value.ToString();
        public static char ToChar(string s) => char.Parse(s);
        public static string ToString(Guid value) => value.ToString();
        public static Guid ToGuid(string s) => Guid.Parse(s);
        public static string ToString(bool value) => value ? "true" : "false";

        public static bool ToBoolean(string s)
        {
            s = s.Trim();
            return s == "true" || s == "1" || (s == "false" || s == "0" ? false : throw Invalid(s, "Boolean"));
        }

        public static string ToString(DateTime value) => ToString(value, "yyyy-MM-ddTHH:mm:ss.fffffffzzz");
        public static string ToString(DateTime value, string format) => value.ToString(format, Plain);
        public static string ToString(DateTime value, XmlDateTimeSerializationMode dateTimeOption) =>
            ToString(Adjusted(value, dateTimeOption), "yyyy-MM-ddTHH:mm:ss.FFFFFFFK");
        public static DateTime ToDateTime(string s) => DateTime.Parse(s, Plain);
        public static DateTime ToDateTime(string s, string format) => ToDateTime(s, new[] { format });
        public static DateTime ToDateTime(string s, string[] formats) =>
            DateTime.ParseExact(s.Trim(), formats, Plain, DateTimeStyles.None);
        public static DateTime ToDateTime(string s, XmlDateTimeSerializationMode dateTimeOption) =>
            Adjusted(DateTime.Parse(s, Plain, DateTimeStyles.RoundtripKind), dateTimeOption);
        public static string ToString(DateTimeOffset value) =>
            ToString(value, "yyyy-MM-ddTHH:mm:ss.FFFFFFF" + (value.Offset == TimeSpan.Zero ? "Z" : "K"));
        public static string ToString(DateTimeOffset value, string format) => value.ToString(format, Plain);
        public static DateTimeOffset ToDateTimeOffset(string s) => DateTimeOffset.Parse(s, Plain);
        public static DateTimeOffset ToDateTimeOffset(string s, string format) =>
            DateTimeOffset.ParseExact(s.Trim(), format, Plain);

        public static string ToString(TimeSpan value)
        {
            string Part(decimal amount, string unit) =>
                amount == 0 ? "" : Math.Abs(amount).ToString("0.#######", Plain) + unit;
            decimal seconds = (decimal)(value.Ticks % TimeSpan.TicksPerMinute) / TimeSpan.TicksPerSecond;
            string time = value.Ticks == 0 ? "0S"
                : Part(value.Hours, "H") + Part(value.Minutes, "M") + Part(seconds, "S");
            return (value.Ticks < 0 ? "-P" : "P") + Part(value.Days, "D") + (time.Length > 0 ? "T" : "") + time;
        }

        /// A year counts as 365 days, and a month as 30.
        public static TimeSpan ToTimeSpan(string s)
        {
            Match parts = Regex.Match(s.Trim(),
                @"^(-)?P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d*\.?\d+)S)?)?$");
            if (!parts.Success) throw Invalid(s, "TimeSpan");
            decimal Part(int group) => ToDecimal("0" + parts.Groups[group].Value);
            decimal days = (Part(2) + decimal.Floor(Part(3) / 12)) * 365 + Part(3) % 12 * 30 + Part(4);
            var span = new TimeSpan(
                (long)((((days * 24 + Part(5)) * 60 + Part(6)) * 60 + Part(7)) * TimeSpan.TicksPerSecond));
            return parts.Groups[1].Success ? -span : span;
        }

        public static bool IsXmlChar(char ch) => Names.IsLegal(ch) && !char.IsSurrogate(ch);
        public static bool IsXmlSurrogatePair(char lowChar, char highChar) => char.IsSurrogatePair(highChar, lowChar);
        public static bool IsWhitespaceChar(char ch) => Names.IsSpace(ch);
        public static bool IsNCNameChar(char ch) => ch != ':' && Names.IsPart(ch);
        public static bool IsStartNCNameChar(char ch) => ch != ':' && Names.IsStart(ch);
        public static string VerifyName(string name) => Names.Checked(name);
        public static string VerifyNCName(string name) =>
            Names.Checked(name).IndexOf(':') < 0 ? name
                : throw new XmlException("The ':' character cannot be included in a name.");
        public static string VerifyXmlChars(string content) =>
            Array.TrueForAll(content.ToCharArray(), c => Names.IsLegal(c)) ? content
            : throw new XmlException("The text has a character that XML does not allow.");

        public static string EncodeName(string name) => Encode(name, true);
        public static string EncodeLocalName(string name) => Encode(name, false);
        public static string DecodeName(string name) => name == null ? null
            : Regex.Replace(name, "_[xX]([0-9a-fA-F]{4})_",
                match => ((char)Convert.ToInt32(match.Groups[1].Value, 16)).ToString());

        /// The text of any value that has a form in XML Schema, or else null.
        internal static string Write(object value)
        {
            if (value is bool truth) return ToString(truth);
            if (value is float single) return ToString(single);
            if (value is double real) return ToString(real);
            if (value is DateTime time) return ToString(time, XmlDateTimeSerializationMode.RoundtripKind);
            if (value is DateTimeOffset moment) return ToString(moment);
            if (value is TimeSpan span) return ToString(span);
            if (value is byte[] bytes) return Convert.ToBase64String(bytes);
            return value is IConvertible || value is Guid || value is Uri ? Convert.ToString(value, Plain) : null;
        }

        internal static object Read(string text, Type type)
        {
            if (type == typeof(bool)) return ToBoolean(text);
            if (type == typeof(float)) return ToSingle(text);
            if (type == typeof(double)) return ToDouble(text);
            if (type == typeof(DateTime)) return ToDateTime(text, XmlDateTimeSerializationMode.RoundtripKind);
            if (type == typeof(DateTimeOffset)) return ToDateTimeOffset(text);
            if (type == typeof(TimeSpan)) return ToTimeSpan(text);
            if (type == typeof(Guid)) return ToGuid(text);
            return type == typeof(byte[]) ? Convert.FromBase64String(text) : Convert.ChangeType(text, type, Plain);
        }

        private static Exception Invalid(string text, string type) =>
            Error.Format("The string '" + text + "' is not a valid " + type + " value.");

        private static DateTime Adjusted(DateTime value, XmlDateTimeSerializationMode mode)
        {
            bool known = value.Kind != DateTimeKind.Unspecified;
            if (mode == XmlDateTimeSerializationMode.Local)
                return known ? value.ToLocalTime() : DateTime.SpecifyKind(value, DateTimeKind.Local);
            if (mode == XmlDateTimeSerializationMode.Utc)
                return known ? value.ToUniversalTime() : DateTime.SpecifyKind(value, DateTimeKind.Utc);
            return mode == XmlDateTimeSerializationMode.Unspecified ? new DateTime(value.Ticks) : value;
        }

        private static string Encode(string name, bool allowsColon)
        {
            if (name == null) return null;
            var encoded = new StringBuilder();
            for (int i = 0; i < name.Length; i++)
            {
                char c = name[i];
                bool looksEscaped = c == '_' && i + 7 <= name.Length && DecodeName(name.Substring(i, 7)).Length == 1;
                if ((i == 0 ? Names.IsStart(c) : Names.IsPart(c)) && (allowsColon || c != ':') && !looksEscaped)
                    encoded.Append(c);
                else encoded.Append("_x").Append(((int)c).ToString("X4")).Append('_');
            }
            return encoded.ToString();
        }
    }
}
