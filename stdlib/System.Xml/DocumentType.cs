using System.Collections.Generic;

namespace System.Xml
{
    /// What a DOCTYPE says. Of its internal subset, entities and the defaults of attributes take effect.
    internal sealed class DocumentType
    {
        public string PublicId, SystemId, Subset = "";
        /// By the name of the element.
        public readonly Dictionary<string, List<KeyValuePair<QualifiedName, string>>> Defaults =
            new Dictionary<string, List<KeyValuePair<QualifiedName, string>>>();
        private readonly Scanner input;

        /// Reads from after the name.
        public DocumentType(Scanner input)
        {
            this.input = input;
            input.Entities = new Dictionary<string, string>();
            input.SkipSpace();
            if (input.Accept("PUBLIC")) PublicId = Literal();
            if (PublicId != null || input.Accept("SYSTEM")) SystemId = Literal();
            input.SkipSpace();
            if (input.Accept('['))
            {
                int start = input.Position;
                for (input.SkipSpace(); !input.Accept(']'); input.SkipSpace()) Declaration();
                Subset = input.Text.Substring(start, input.Position - 1 - start);
                input.SkipSpace();
            }
            input.Expect('>');
        }

        private string Literal()
        {
            input.SkipSpace();
            return input.Until(input.Quote().ToString());
        }

        private QualifiedName Name()
        {
            input.SkipSpace();
            QualifiedName name = input.Name();
            input.SkipSpace();
            return name;
        }

        private bool AtQuote => input.Next == '"' || input.Next == '\'';

        private void Declaration()
        {
            if (input.Accept("<!--")) input.Until("-->");
            else if (input.Accept("<?")) input.Until("?>");
            else if (input.Next == '%') throw input.Fail("Parameter entities are not supported.");
            else if (input.Accept("<!ATTLIST")) AttributeList(Name().Text);
            else
            {
                if (input.Accept("<!ENTITY") && input.SkipSpace() && input.Next != '%') Entity(Name().Text);
                else if (input.Next != '%') input.Expect('<');
                while (!input.Accept('>'))
                    if (input.AtEnd) throw input.Fail("Unexpected end of file in the DOCTYPE.");
                    else if (AtQuote) Literal();
                    else input.Position++;
            }
        }

        /// The first declaration counts.
        private void Entity(string name)
        {
            string value = AtQuote ? Literal() : null;
            if (!input.Entities.ContainsKey(name)) input.Entities[name] = value;
        }

        private void AttributeList(string element)
        {
            for (; !input.Accept('>'); input.SkipSpace())
            {
                QualifiedName name = Name();
                if (input.Next != '(') Name();
                if (input.Accept('(')) input.Until(")");
                input.SkipSpace();
                if (input.Accept('#') && Name().Text != "FIXED") continue;
                if (!Defaults.ContainsKey(element)) Defaults[element] = new List<KeyValuePair<QualifiedName, string>>();
                Defaults[element].Add(new KeyValuePair<QualifiedName, string>(name, input.AttributeValue()));
            }
        }
    }
}
