using System.Collections.Generic;
using System.IO;
using System.Text;

namespace System.Xml
{
    public class XmlTextWriter : XmlWriter
    {
        private struct Level
        {
            public string Name;

            // Once an element has text, adding white space to it would change it.
            public bool HasText, HasChildren;
        }

        private readonly TextWriter output;
        private readonly bool closesOutput = true;
        private Growable<Level> levels = new Growable<Level>(8) { Count = 1 };
        private readonly XmlNamespaceManager scopes = new XmlNamespaceManager(null);

        // The namespaces that the open tag needs, unless its attributes declare them.
        private readonly Dictionary<string, string> undeclared = new Dictionary<string, string>();
        private readonly string newLine;

        // The output's encoding, if there are characters that it lacks.
        private readonly Encoding narrow;
        private readonly XmlWriterSettings settings;
        private bool inTag, declarationDue, declarationBarred, closed;
        private bool inAttribute;
        // The prefix that the open attribute declares, and its value so far.
        private string declaredPrefix, declaredUri;
        // Bytes that wait for the rest of their group of three.
        private byte[] unwritten;
        internal bool NamesEncoding = true;

        public XmlTextWriter(TextWriter w)
        {
            output = w ?? throw Error.Null("w");
            newLine = w.NewLine;
            if (w.Encoding?.IsSingleByte == true) narrow = Encoding.GetEncoding(w.Encoding.CodePage);
        }

        public XmlTextWriter(Stream w, Encoding encoding) : this(new StreamWriter(w, encoding ?? Encoding.Default)) =>
            NamesEncoding = encoding != null;
        public XmlTextWriter(string filename, Encoding encoding) : this(File.Create(filename), encoding) { }

        internal XmlTextWriter(TextWriter output, XmlWriterSettings settings, bool closesOutput) : this(output)
        {
            this.settings = settings = settings?.Clone() ?? new XmlWriterSettings();
            this.closesOutput = closesOutput;
            Formatting = settings.Indent ? Formatting.Indented : Formatting.None;
            newLine = settings.NewLineChars;
            declarationBarred = settings.OmitXmlDeclaration;
            declarationDue = settings.ConformanceLevel == ConformanceLevel.Document;
        }

        public Formatting Formatting { get; set; }
        public int Indentation { get; set; } = 2;
        public char IndentChar { get; set; } = ' ';
        public char QuoteChar { get; set; } = '"';
        public Stream BaseStream => (output as StreamWriter)?.BaseStream;
        public override XmlWriterSettings Settings => settings;
        public override WriteState WriteState =>
            closed ? WriteState.Closed : inAttribute ? WriteState.Attribute : inTag ? WriteState.Element
            : levels.Count > 1 ? WriteState.Content : Top.HasChildren ? WriteState.Prolog : WriteState.Start;
        private ref Level Top => ref levels.Items[levels.Count - 1];

        public override void WriteStartDocument() => Declare(null);
        public override void WriteStartDocument(bool standalone) =>
            Declare(standalone ? " standalone=\"yes\"" : " standalone=\"no\"");

        public override void WriteEndDocument()
        {
            while (levels.Count > 1) WriteEndElement();
        }

        public override void WriteStartElement(string prefix, string localName, string ns)
        {
            prefix = prefix ?? (ns == null ? "" : scopes.LookupPrefix(ns) ?? "");
            string name = Names.Checked(Names.Qualify(prefix, localName));
            WriteMarkup("<");
            output.Write(name);
            levels.Add(new Level { Name = name, HasText = Top.HasText });
            scopes.PushScope();
            Require(prefix, ns);
            inTag = true;
        }

        public override void WriteEndElement() => EndElement(false);
        public override void WriteFullEndElement() => EndElement(true);

        public override void WriteStartAttribute(string prefix, string localName, string ns)
        {
            if (inAttribute) WriteEndAttribute();
            if (!inTag) throw Error.InvalidOperation("An attribute can only be written in a start tag.");
            if (!string.IsNullOrEmpty(ns) && ns != XmlNamespaceManager.XmlnsUri)
            {
                if (string.IsNullOrEmpty(prefix)) prefix = scopes.LookupPrefix(ns);
                if (string.IsNullOrEmpty(prefix)) prefix = "d" + (levels.Count - 1) + "p" + (undeclared.Count + 1);
                Require(prefix, ns);
            }
            string name = Names.Checked(Names.Qualify(prefix, localName));
            declaredPrefix = !Names.IsDeclaration(name) ? null : name == "xmlns" ? "" : Names.Local(name);
            declaredUri = "";
            OpenAttribute(name);
            inAttribute = true;
        }

        public override void WriteEndAttribute()
        {
            if (!inAttribute) throw Error.InvalidOperation("No attribute has been started.");
            FinishBytes();
            output.Write(QuoteChar);
            inAttribute = false;
            if (declaredPrefix != null && !undeclared.Remove(declaredPrefix))
                scopes.AddNamespace(declaredPrefix, declaredUri);
        }

        public override void WriteString(string text)
        {
            string escaped = Escape(text ?? "", inAttribute);
            WriteRaw(narrow == null || Survives(escaped) ? escaped : WithReferences(escaped));
            if (inAttribute && declaredPrefix != null) declaredUri += text;
        }

        public override string LookupPrefix(string ns) => scopes.LookupPrefix(ns);
        public override void WriteChars(char[] buffer, int index, int count) =>
            WriteString(new string(buffer, index, count));
        public override void WriteRaw(char[] buffer, int index, int count) =>
            WriteRaw(new string(buffer, index, count));
        public override void WriteEntityRef(string name) => WriteRaw("&" + Names.Checked(name) + ";");
        public override void WriteCharEntity(char ch) => WriteRaw(Reference(ch));

        public override void WriteBase64(byte[] buffer, int index, int count)
        {
            CarryingDecoder.Prepend(unwritten, ref buffer, ref index, ref count);
            unwritten = null;
            WriteRaw(Convert.ToBase64String(buffer, index, count - count % 3));
            unwritten = Array.Slice(buffer, index + count - count % 3, count % 3);
        }

        public override void WriteDocType(string name, string pubid, string sysid, string subset) =>
            WriteMarkup("<!DOCTYPE " + Names.Checked(name)
                + (pubid != null ? " PUBLIC \"" + pubid + "\" \"" + sysid + "\"" : sysid != null
                    ? " SYSTEM \"" + sysid + "\"" : "")
                + (subset != null ? "[" + subset + "]>" : ">"));
        public override void WriteWhitespace(string ws) =>
            WriteRaw(string.IsNullOrWhiteSpace(ws) ? ws
            : throw Error.Argument("Only white space characters should be used."));
        public override void WriteCData(string text) =>
            WriteRaw("<![CDATA[" + text?.Replace("]]>", "]]]]><![CDATA[>") + "]]>");
        public override void WriteComment(string text) =>
            WriteMarkup("<!--" + Without(text, "--") + (text != null && text.EndsWith("-") ? " -->" : "-->"));

        public override void WriteProcessingInstruction(string name, string text)
        {
            if (name == "xml") declarationDue = false;
            if (name != "xml" || !declarationBarred)
                WriteMarkup("<?" + Names.Checked(name) + " " + Without(text, "?>") + "?>");
        }

        public override void WriteRaw(string data)
        {
            FinishBytes();
            if (!inAttribute)
            {
                CloseTag(">");
                Top.HasText = true;
            }
            output.Write(data);
        }

        public override void Flush() => output.Flush();

        public override void Close()
        {
            if (closed) return;
            closed = true;
            WriteEndDocument();
            if (closesOutput) output.Close();
            else output.Flush();
        }

        /// Markup that may go on a line of its own.
        private void WriteMarkup(string markup)
        {
            if (declarationDue) Declare(null);
            CloseTag(">");
            if (levels.Count > 1 || Top.HasChildren) BreakLine(levels.Count - 1);
            Top.HasChildren = true;
            output.Write(markup);
        }

        private static string Without(string text, string ending) =>
            text != null && text.Contains(ending) ? throw Error.Argument("The text may not contain '" + ending + "'.")
            : text;

        internal string Escape(string text, bool inAttribute)
        {
            StringBuilder escaped = null;
            int done = 0;
            for (int i = 0; i < text.Length; i++)
            {
                char c = text[i];
                if (c > '>' || c >= ' ' && c != '<' && c != '>' && c != '&' && (c != QuoteChar || !inAttribute))
                    continue;
                escaped = (escaped ?? new StringBuilder(text.Length + 16)).Append(text, done, i - done);
                done = i + 1;
                if (c >= ' ')
                    escaped.Append(c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : c == '"' ? "&quot;"
                        : "&apos;");
                else if (c != '\r' || inAttribute || text.At(i + 1) != '\n'
                    || settings?.NewLineHandling != NewLineHandling.Replace)
                    escaped.Append(Control(c, inAttribute));
            }
            return escaped?.Append(text, done, text.Length - done).ToString() ?? text;
        }

        /// What is written for a character below the space.
        private string Control(char c, bool inAttribute)
        {
            if (!Names.IsSpace(c))
                return settings?.CheckCharacters != true ? Reference(c)
                    : throw Error.Argument("Hexadecimal value 0x" + ((int)c).ToString("X2")
                        + " is an invalid character.");
            NewLineHandling? handling = settings?.NewLineHandling;
            if (inAttribute ? handling != NewLineHandling.None : c == '\r' && handling == NewLineHandling.Entitize)
                return Reference(c);
            return c != '\t' && handling == NewLineHandling.Replace ? newLine : c.ToString();
        }

        private static string Reference(int scalar) => "&#x" + scalar.ToString("X") + ";";
        private bool Survives(string text) => narrow.GetString(narrow.GetBytes(text)) == text;

        private string WithReferences(string text)
        {
            var result = new StringBuilder(text.Length);
            for (int i = 0; i < text.Length; i++)
            {
                char c = text[i];
                if (c < 0x80 || Survives(c.ToString())) result.Append(c);
                else result.Append(Reference(char.IsSurrogatePair(text, i) ? char.ConvertToUtf32(c, text[++i]) : c));
            }
            return result.ToString();
        }

        private void FinishBytes()
        {
            if (unwritten == null) return;
            output.Write(Convert.ToBase64String(unwritten));
            unwritten = null;
        }

        private void OpenAttribute(string name)
        {
            if (Formatting != Formatting.None && settings?.NewLineOnAttributes == true) Indent(levels.Count - 1);
            else output.Write(' ');
            output.Write(name);
            output.Write(QuoteChar == '"' ? "=\"" : "='");
        }

        private void Declare(string standalone) =>
            WriteProcessingInstruction("xml",
            "version=\"1.0\"" + (NamesEncoding ? " encoding=\"" + output.Encoding.WebName + "\"" : "") + standalone);

        private void Require(string prefix, string ns)
        {
            if (ns != null && scopes.LookupNamespace(prefix) != ns)
                scopes.AddNamespace(prefix, undeclared[prefix] = ns);
        }

        private void CloseTag(string ending)
        {
            if (inAttribute) WriteEndAttribute();
            FinishBytes();
            if (!inTag) return;
            if (undeclared.Count > 0) DeclareNamespaces();
            output.Write(ending);
            inTag = false;
        }

        private void DeclareNamespaces()
        {
            foreach (KeyValuePair<string, string> needed in undeclared)
            {
                output.Write(" xmlns" + (needed.Key.Length > 0 ? ":" : "") + needed.Key + "=");
                output.Write(QuoteChar + Escape(needed.Value, true) + QuoteChar);
            }
            undeclared.Clear();
        }

        private void EndElement(bool full)
        {
            if (levels.Count == 1) throw Error.InvalidOperation("There was no XML start tag open.");
            bool brief = inTag && !full;
            CloseTag(brief ? " />" : ">");
            if (Top.HasChildren) BreakLine(levels.Count - 2);
            if (!brief)
            {
                output.Write("</");
                output.Write(Top.Name);
                output.Write('>');
            }
            levels.Count--;
            scopes.PopScope();
        }

        private void BreakLine(int depth)
        {
            if (Formatting != Formatting.None && !Top.HasText) Indent(depth);
        }

        private void Indent(int depth)
        {
            output.Write(newLine);
            for (int i = 0; i < depth; i++) output.Write(settings?.IndentChars ?? new string(IndentChar, Indentation));
        }
    }
}
