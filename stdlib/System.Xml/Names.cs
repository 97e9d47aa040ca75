using System.Collections.Generic;
using System.Globalization;

namespace System.Xml
{
    public enum XmlNodeType
    {
        None, Element, Attribute, Text, CDATA, EntityReference, Entity, ProcessingInstruction, Comment, Document,
        DocumentType, DocumentFragment, Notation, Whitespace, SignificantWhitespace, EndElement, EndEntity,
            XmlDeclaration,
    }

    [Serializable]
    public class XmlException : SystemException
    {
        public XmlException() : this("An XML error has occurred.") { }
        public XmlException(string message) : base(message) { }
        public XmlException(string message, Exception innerException) : base(message, innerException) { }

        public XmlException(string message, Exception innerException, int lineNumber, int linePosition)
            : base(message + " Line " + lineNumber + ", position " + linePosition + ".", innerException)
        {
            LineNumber = lineNumber;
            LinePosition = linePosition;
        }

        public int LineNumber { get; }
        public int LinePosition { get; }
    }

    public abstract class XmlNameTable
    {
        public abstract string Add(string array);
        public abstract string Get(string array);
    }

    public class NameTable : XmlNameTable
    {
        private readonly Dictionary<string, string> names = new Dictionary<string, string>();

        public override string Add(string key) => Get(key) ?? (names[key] = key);
        public override string Get(string value) => names.TryGetValue(value, out string name) ? name : null;
    }

    public class XmlNamespaceManager
    {
        internal const string XmlUri = "http://www.w3.org/XML/1998/namespace",
            XmlnsUri = "http://www.w3.org/2000/xmlns/";

        // Prefixes and their namespaces, innermost last. A null prefix starts a scope.
        private readonly List<string> prefixes = new List<string> { "", "xml", "xmlns" };
        private readonly List<string> uris = new List<string> { "", XmlUri, XmlnsUri };

        public XmlNamespaceManager(XmlNameTable nameTable) => NameTable = nameTable;

        public virtual XmlNameTable NameTable { get; }
        public virtual string DefaultNamespace => LookupNamespace("");
        public virtual void AddNamespace(string prefix, string uri) =>
            Push(prefix ?? throw Error.Null("prefix"), uri ?? throw Error.Null("uri"));
        public virtual bool HasNamespace(string prefix) =>
            prefixes.LastIndexOf(prefix) > Math.Max(2, prefixes.LastIndexOf(null));
        public virtual string LookupNamespace(string prefix) =>
            prefix == null || !prefixes.Contains(prefix) ? null : uris[prefixes.LastIndexOf(prefix)];
        public virtual string LookupPrefix(string uri) =>
            prefixes.FindLast(prefix => prefix != null && LookupNamespace(prefix) == uri);
        public virtual void PushScope() => Push(null, null);

        public virtual bool PopScope()
        {
            int start = prefixes.LastIndexOf(null);
            if (start < 0) return false;
            prefixes.RemoveRange(start, prefixes.Count - start);
            uris.RemoveRange(start, uris.Count - start);
            return true;
        }

        private void Push(string prefix, string uri)
        {
            prefixes.Add(prefix);
            uris.Add(uri);
        }
    }

    internal static class Names
    {
        public static bool IsPart(char c) =>
            char.IsLetterOrDigit(c) || c == '_' || c == ':' || c == '-' || c == '.' || c >= 0xB7;
        public static bool IsStart(char c) => char.IsLetter(c) || c == '_' || c == ':' || c >= 0xC0;
        public static bool IsSpace(char c) => c == ' ' || c == '\n' || c == '\t' || c == '\r';
        public static bool IsLegal(int c) => c >= ' ' ? c != 0xFFFE && c != 0xFFFF && c <= 0x10FFFF : IsSpace((char)c);
        public static string Prefix(string name) => name.Substring(0, Math.Max(0, name.IndexOf(':')));
        public static string Local(string name) => name.Substring(name.IndexOf(':') + 1);
        public static string Qualify(string prefix, string local) =>
            string.IsNullOrEmpty(prefix) ? local : prefix + ":" + local;
        public static bool IsDeclaration(string name) => name == "xmlns" || name.StartsWith("xmlns:");
        public static string Checked(string name) =>
            IsStart((name ?? throw Error.Null("name")).First) && Array.TrueForAll(name.ToCharArray(), IsPart) ? name
            : throw new XmlException("'" + name + "' is not a valid XML name.");
    }

    public class XmlConvert
    {
        public static string VerifyName(string name) => Names.Checked(name);
        public static string ToString(bool value) => value ? "true" : "false";
        public static bool ToBoolean(string s) =>
            s.Trim() == "true" || s.Trim() == "1"
            || (s.Trim() == "false" || s.Trim() == "0" ? false
            : throw Error.Format("The string '" + s + "' is not a valid Boolean value."));
        public static string ToString(int value) => value.ToString(CultureInfo.InvariantCulture);
        public static int ToInt32(string s) => int.Parse(s, CultureInfo.InvariantCulture);
        public static string ToString(long value) => value.ToString(CultureInfo.InvariantCulture);
        public static long ToInt64(string s) => long.Parse(s, CultureInfo.InvariantCulture);
        public static string ToString(decimal value) => value.ToString(CultureInfo.InvariantCulture);
        public static decimal ToDecimal(string s) => decimal.Parse(s, CultureInfo.InvariantCulture);
        public static string ToString(double value) =>
            value.ToString("R", CultureInfo.InvariantCulture).Replace("Infinity", "INF");
        public static double ToDouble(string s) =>
            double.Parse(s.Replace("INF", "Infinity"), NumberStyles.Float, CultureInfo.InvariantCulture);
    }
}
