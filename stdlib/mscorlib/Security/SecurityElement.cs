using System.Collections;
using System.Collections.Generic;
using System.Text;

namespace System.Security
{
    /// <summary>The small XML model in which permissions describe themselves.</summary>
    [Serializable]
    public sealed class SecurityElement
    {
        readonly List<KeyValuePair<string, string>> attributes = new List<KeyValuePair<string, string>>();

        public SecurityElement(string tag) : this(tag, null) { }

        public SecurityElement(string tag, string text)
        {
            Tag = IsValidTag(tag ?? throw Error.Null("tag")) ? tag : throw Invalid("element tag", tag);
            Text = text == null || IsValidText(text) ? text : throw Invalid("element text", text);
        }

        public string Tag { get; set; }
        public string Text { get; set; }
        public ArrayList Children { get; set; }

        public Hashtable Attributes
        {
            get
            {
                var all = new Hashtable();
                foreach (KeyValuePair<string, string> attribute in attributes) all[attribute.Key] = attribute.Value;
                return attributes.Count == 0 ? null : all;
            }
        }

        public static bool IsValidTag(string tag) => Lacks(tag, "<> ");
        public static bool IsValidText(string text) => Lacks(text, "<>");
        public static bool IsValidAttributeName(string name) => IsValidTag(name);
        public static bool IsValidAttributeValue(string value) => Lacks(value, "<>\"");

        static bool Lacks(string text, string characters) => text?.IndexOfAny(characters.ToCharArray()) < 0;
        static Exception Invalid(string what, string text) =>
            new ArgumentException("Invalid " + what + " '" + text + "'.");

        public static string Escape(string str) =>
            str?.Replace("&", "&amp;").Replace("<", "&lt;").Replace(">", "&gt;").Replace("\"", "&quot;")
                .Replace("'", "&apos;");

        static string Unescape(string text) =>
            text?.Replace("&lt;", "<").Replace("&gt;", ">").Replace("&quot;", "\"").Replace("&apos;", "'")
                .Replace("&amp;", "&");

        public void AddAttribute(string name, string value)
        {
            if (Attribute(name) != null) throw new ArgumentException("Attribute names must be unique.");
            if (!IsValidAttributeName(name)) throw Invalid("element name", name);
            if (!IsValidAttributeValue(value ?? throw Error.Null("value"))) throw Invalid("element value", value);
            attributes.Add(new KeyValuePair<string, string>(name, value));
        }

        public string Attribute(string name) =>
            name == null ? throw Error.Null("name") : Unescape(attributes.Find(found => found.Key == name).Value);

        public void AddChild(SecurityElement child) =>
            (Children ?? (Children = new ArrayList())).Add(child ?? throw Error.Null("child"));

        public SecurityElement SearchForChildByTag(string tag)
        {
            foreach (SecurityElement child in Children ?? new ArrayList())
                if (child.Tag == tag) return child;
            return null;
        }

        public string SearchForTextOfTag(string tag)
        {
            if (Tag == tag) return Unescape(Text);
            foreach (SecurityElement child in Children ?? new ArrayList())
                if (child.SearchForTextOfTag(tag) is string found) return found;
            return null;
        }

        public override string ToString()
        {
            var text = new StringBuilder("<" + Tag);
            for (int i = 0; i < attributes.Count; i++)
                text.Append(i == 0 ? " " : "\n").Append(attributes[i].Key + "=\"" + attributes[i].Value + "\"");
            if (Text == null && Children == null) return text + "/>\n";
            text.Append(">").Append(Text ?? "\n");
            foreach (SecurityElement child in Children ?? new ArrayList()) text.Append(child);
            return text + "</" + Tag + ">\n";
        }

        /// <summary>What a permission's element says after its class and version.</summary>
        internal string Summary =>
            string.Join(", ", attributes.GetRange(2, attributes.Count - 2)
                .ConvertAll(attribute => attribute.Key + " '" + Unescape(attribute.Value) + "'"));

        internal bool SaysUnrestricted =>
            string.Equals(Attribute("Unrestricted"), "true", StringComparison.OrdinalIgnoreCase);

        /// <summary>The element of a permission or of a set of them.</summary>
        internal static SecurityElement Encoding(string tag, string className, bool isUnrestricted) =>
            new SecurityElement(tag).With("class", className).With("version", "1")
                .With("Unrestricted", isUnrestricted ? "true" : "");

        /// <summary>Adds an attribute, unless it is empty or the element grants everything anyway.</summary>
        internal SecurityElement With(string name, string value)
        {
            if (value.Length > 0 && !SaysUnrestricted) AddAttribute(name, Escape(value));
            return this;
        }

        internal T ReadEnum<T>(string name, T unrestricted) =>
            SaysUnrestricted ? unrestricted : (T)Enum.Parse(typeof(T), Attribute(name) ?? "0");
    }
}
