using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace System
{
    public enum UriKind { RelativeOrAbsolute, Absolute, Relative }

    public enum UriPartial { Scheme, Authority, Path, Query }

    [Serializable]
    public class UriFormatException : FormatException
    {
        public UriFormatException() { }
        public UriFormatException(string textString) : base(textString) { }
    }

    /// RFC 3986. As on Mono, a rooted path is a file's URI unless a relative one is asked for.
    [Serializable]
    public class Uri
    {
        private const string Unreserved = "-._~", Reserved = ":/?#[]@!$&'()*+,;=";

        public static readonly string SchemeDelimiter = "://";
        public static readonly string UriSchemeFile = "file";
        public static readonly string UriSchemeFtp = "ftp";
        public static readonly string UriSchemeHttp = "http";
        public static readonly string UriSchemeHttps = "https";
        public static readonly string UriSchemeMailto = "mailto";

        // The scheme is null in a relative URI, and the host if there is no authority. The query and the fragment
        // include their marks.
        private string scheme, user = "", host, path, query, fragment;
        private int port = -1;

        public Uri(string uriString) : this(uriString, UriKind.Absolute) { }

        public Uri(string uriString, UriKind uriKind)
        {
            OriginalString = uriString ?? throw Error.Null("uriString");
            string text = uriString.Trim();
            Split(uriKind == UriKind.Absolute && text.First == '/' ? "file://" + Escape(text, "/:@!$&'()*+,;=", false)
                : text);
            if (uriKind == (IsAbsoluteUri ? UriKind.Relative : UriKind.Absolute))
                throw Invalid("The format of the URI could not be determined.");
        }

        public Uri(Uri baseUri, string relativeUri)
            : this(baseUri, new Uri(relativeUri ?? "", UriKind.RelativeOrAbsolute)) { }
        public Uri(Uri baseUri, Uri relativeUri)
            : this((baseUri ?? throw Error.Null("baseUri")).IsAbsoluteUri ? baseUri.Resolve(relativeUri)
            : throw Error.OutOfRange("baseUri")) { }

        public string OriginalString { get; }
        public bool IsAbsoluteUri => scheme != null;
        public string Scheme => Absolute.scheme;
        public string UserInfo => Absolute.user;
        public string Host => Absolute.host ?? "";
        public string DnsSafeHost => Host.Trim('[', ']');
        public bool IsUnc => IsFile && Host.Length > 0;
        public int Port => Absolute.port >= 0 ? port : DefaultPort;
        public bool IsDefaultPort => Port == DefaultPort;
        public string Authority => IsDefaultPort ? Host : Host + ":" + port;
        public string AbsolutePath => Absolute.path;
        public string Query => Absolute.query;
        public string Fragment => Absolute.fragment;
        public string PathAndQuery => AbsolutePath + query;
        public string AbsoluteUri => GetLeftPart(UriPartial.Query) + fragment;
        public string LocalPath => (IsFile && Host.Length > 0 ? "//" + host : "") + UnescapeDataString(path);
        public bool IsFile => Scheme == "file";
        public bool IsLoopback => Host == "localhost" || Host == "[::1]" || IsFile && Host.Length == 0
            || Host.StartsWith("127.") && Array.TrueForAll(Host.Split('.'), part => byte.TryParse(part, out byte n));
        public string[] Segments =>
            AbsolutePath.Replace("/", "/ ").Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries);
        private Uri Absolute =>
            IsAbsoluteUri ? this : throw Error.InvalidOperation("This operation is not supported for a relative URI.");
        private int DefaultPort =>
            scheme == "http" || scheme == "ws" ? 80 : scheme == "https" || scheme == "wss" ? 443 : scheme == "ftp" ? 21
            : scheme == "mailto" ? 25 : -1;

        public string GetLeftPart(UriPartial part)
        {
            string text = Scheme + (host == null ? ":" : "://");
            if (part >= UriPartial.Authority) text += user + (user.Length > 0 ? "@" : "") + Authority;
            return text + (part >= UriPartial.Path ? path : "") + (part == UriPartial.Query ? query : "");
        }

        public bool IsBaseOf(Uri uri) =>
            (uri ?? throw Error.Null("uri")).AbsoluteUri.StartsWith(new Uri(this, ".").AbsoluteUri);

        public Uri MakeRelativeUri(Uri uri)
        {
            if (GetLeftPart(UriPartial.Authority) != (uri ?? throw Error.Null("uri")).GetLeftPart(UriPartial.Authority))
                return uri;
            int shared = 0;
            for (int i = 0; i < path.Length && path[i] == uri.path.At(i); i++)
                if (path[i] == '/') shared = i + 1;
            var up = new StringBuilder().Insert(0, "../", Chars.Count(ref path.At(shared), path.Length - shared, '/'));
            return new Uri((path == uri.path ? "" : up + uri.path.Substring(shared)) + uri.query + uri.fragment,
                UriKind.Relative);
        }

        public static bool TryCreate(string uriString, UriKind uriKind, out Uri result) =>
            Attempt(() => uriString == null ? null : new Uri(uriString, uriKind), out result);
        public static bool TryCreate(Uri baseUri, string relativeUri, out Uri result) =>
            Attempt(() => baseUri?.scheme == null ? null : new Uri(baseUri, relativeUri), out result);
        public static bool TryCreate(Uri baseUri, Uri relativeUri, out Uri result) =>
            TryCreate(baseUri, relativeUri?.OriginalString, out result);
        public bool IsWellFormedOriginalString() => IsWellFormedUriString(OriginalString, UriKind.RelativeOrAbsolute);
        public static bool IsHexDigit(char character) => char.DigitValue(character) < 16;
        public static int FromHex(char digit) =>
            IsHexDigit(digit) ? char.DigitValue(digit) : throw Error.Argument("Not a hexadecimal digit.", "digit");
        public static string HexEscape(char character) =>
            character <= 0xFF ? "%" + ((int)character).ToString("X2") : throw Error.OutOfRange("character");
        public static bool IsHexEncoding(string pattern, int index) =>
            index < pattern.Length && IsEscape(pattern, index);
        public static char HexUnescape(string pattern, ref int index) =>
            IsHexEncoding(pattern, index) ? (char)Convert.ToInt32(pattern.Substring((index += 3) - 2, 2), 16)
                : pattern[index++];
        public static bool IsWellFormedUriString(string uriString, UriKind uriKind) =>
            TryCreate(uriString, uriKind, out Uri uri) && Escape(uriString, Reserved, true) == uriString;
        public static string EscapeDataString(string stringToEscape) =>
            Escape(stringToEscape ?? throw Error.Null("stringToEscape"), "", false);
        public static string EscapeUriString(string stringToEscape) =>
            Escape(stringToEscape ?? throw Error.Null("stringToEscape"), Reserved, false);
        public static string UnescapeDataString(string stringToUnescape) =>
            Unescape(stringToUnescape ?? throw Error.Null("stringToUnescape"), "");

        public override string ToString() => IsAbsoluteUri ? Unescape(AbsoluteUri, Reserved + "%") : OriginalString;
        public override bool Equals(object comparand) => comparand is Uri other && Identity == other.Identity;
        public override int GetHashCode() => Identity.GetHashCode();
        public static bool operator ==(Uri uri1, Uri uri2) => Equals(uri1, uri2);
        public static bool operator !=(Uri uri1, Uri uri2) => !Equals(uri1, uri2);

        private string Identity => IsAbsoluteUri ? scheme + ":" + Authority + PathAndQuery : OriginalString;
        private static Exception Invalid(string reason) => new UriFormatException("Invalid URI: " + reason);

        private static bool Attempt(Func<Uri> create, out Uri result)
        {
            try
            {
                result = create();
            }
            catch (UriFormatException)
            {
                result = null;
            }
            return result != null;
        }

        /// Cuts the text at a mark, and returns the part from there on.
        private static string TakeFrom(ref string text, char mark)
        {
            int start = text.IndexOf(mark) < 0 ? text.Length : text.IndexOf(mark);
            string tail = text.Substring(start);
            text = text.Substring(0, start);
            return Escape(tail, Reserved, true);
        }

        private void Split(string text)
        {
            fragment = TakeFrom(ref text, '#');
            query = TakeFrom(ref text, '?');
            int colon = text.IndexOf(':');
            if (colon > 0 && char.IsLetter(text[0])
                && Array.TrueForAll(text.ToCharArray(0, colon), c => char.DigitValue(c) < 36 || "+-.".IndexOf(c) >= 0))
            {
                scheme = text.Substring(0, colon).ToLowerInvariant();
                text = text.Substring(colon + 1);
            }
            if (!text.StartsWith("//"))
            {
                path = Escape(text, Reserved, true);
                return;
            }
            text = text.Substring(2);
            path = WithoutDots(TakeFrom(ref text, '/'));
            int at = text.LastIndexOf('@'), portMark = text.LastIndexOf(':');
            if (portMark <= Math.Max(at, text.LastIndexOf(']'))) portMark = text.Length;
            user = text.Substring(0, Math.Max(at, 0));
            host = text.Substring(at + 1, portMark - at - 1).ToLowerInvariant();
            if (host.Length == 0 && scheme != "file" || host.IndexOfAny(" \"<>\\^`{|}".ToCharArray()) >= 0)
                throw Invalid("The hostname could not be parsed.");
            if (portMark < text.Length - 1)
                port = ushort.TryParse(text.Substring(portMark + 1), out ushort number) ? number
                    : throw Invalid("Invalid port specified.");
        }

        private string Resolve(Uri reference)
        {
            if (reference.IsAbsoluteUri) return reference.AbsoluteUri;
            if (reference.host != null) return scheme + ":" + reference.OriginalString;
            string target = reference.path.Length == 0 ? path : reference.path[0] == '/' ? reference.path
                : path.Substring(0, path.LastIndexOf('/') + 1) + reference.path;
            return GetLeftPart(UriPartial.Authority) + target
                + (reference.path + reference.query == "" ? query : reference.query) + reference.fragment;
        }

        private static string WithoutDots(string rooted)
        {
            var kept = new List<string>();
            string[] parts = rooted.Split('/');
            for (int i = 1; i < parts.Length; i++)
            {
                string plain = UnescapeDataString(parts[i]);
                if (plain == ".." && kept.Count > 0) kept.RemoveLast();
                if (plain != "." && plain != "..") kept.Add(parts[i]);
                else if (i == parts.Length - 1) kept.Add("");
            }
            return "/" + string.Join("/", kept);
        }

        private static bool IsEscape(string text, int i) =>
            text[i] == '%' && char.DigitValue(text.At(i + 1)) < 16 && char.DigitValue(text.At(i + 2)) < 16;

        internal static string Escape(string text, string allowed, bool keepEscapes)
        {
            string bytes = Encoding.GetEncoding(28591).GetString(Encoding.UTF8.GetBytes(text));
            var result = new StringBuilder();
            for (int i = 0; i < bytes.Length; i++)
            {
                char c = bytes[i];
                if (char.DigitValue(c) < 36 || Unreserved.IndexOf(c) >= 0 || allowed.IndexOf(c) >= 0
                    || keepEscapes && IsEscape(bytes, i)) result.Append(c);
                else NumberFormatter.AppendHex(result.Append('%'), c, 2, true);
            }
            return result.ToString();
        }

        /// A byte that is no part of UTF-8 stays escaped, unless there is a substitute for it.
        internal static string Unescape(string text, string except, string substitute = null)
        {
            var result = new StringBuilder(text.Length);
            for (int i = 0; i < text.Length;)
            {
                string scalar = IsEscape(text, i) ? EscapedScalar(text, i) : null;
                string plain = IsEscape(text, i) ? scalar ?? substitute : null;
                if (plain == null || except.Contains(plain)) result.Append(text[i++]);
                else
                {
                    result.Append(plain);
                    i += 3 * (scalar == null ? 1 : Encoding.UTF8.GetByteCount(scalar));
                }
            }
            return result.ToString();
        }

        /// The character that the escapes from an index on begin with, or null if they are not UTF-8.
        private static string EscapedScalar(string text, int start)
        {
            var bytes = new Growable<byte>(4);
            for (int i = start; bytes.Count < 4 && IsHexEncoding(text, i);) bytes.Add((byte)HexUnescape(text, ref i));
            string decoded = Encoding.UTF8.GetString(bytes.Items, 0, bytes.Count);
            bool valid = decoded[0] != '\ufffd' || text.HasAt(start, "%EF%BF%BD", CompareOptions.OrdinalIgnoreCase);
            return valid ? decoded.Substring(0, char.IsHighSurrogate(decoded[0]) ? 2 : 1) : null;
        }
    }
}
