using System;
using System.IO;
using System.Linq;
using System.Xml;
using System.Xml.XPath;

static class Program
{
    const string Book = "<!DOCTYPE book [<!ENTITY who 'Ann &amp; &co;'><!ENTITY co 'Co'><!ELEMENT part ANY>" +
        "<!ATTLIST part kind (a|b) 'a' id CDATA #IMPLIED>]><book by='&who;'><part id='1'><p>1.5</p><p>2</p></part>" +
        "<part id='2' kind='b'><p>4</p>&co;</part></book>";

    static void Main()
    {
        var document = new XmlDocument { XmlResolver = null };
        document.Load(XmlReader.Create(new StringReader(Book), new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse }));
        XPathNavigator navigator = document.CreateNavigator();
        foreach (string path in new[] { "string(/book/@by)", "sum(//p)", "count(//part[@kind = 'a'])", "substring('12345', 1.5, 2.6)",
            "translate(substring-after('a:bcd', ':'), 'bc', 'B')", "round(2.5) + floor(-1.5)", "count(//p[. = 4]/preceding::*)",
            "name(//p[1]/following::*[2])", "string(//p/ancestor::*[1][last()]/@id)" })
            Console.WriteLine(path + " = " + navigator.Evaluate(path));
        foreach (XPathNavigator part in navigator.Select("//part"))
            Console.WriteLine("{0} {1} {2} {3}", part.GetAttribute("id", ""), part.MoveToFirstChild(), part.ValueAsDouble, part.MoveToNext());

        XmlDocumentFragment fragment = document.CreateDocumentFragment();
        fragment.InnerXml = "<x/>a<y/>";
        XmlNode first = document.DocumentElement.FirstChild;
        XmlNodeList children = first.ChildNodes;
        Console.WriteLine(children.Count + children[1].InnerText);
        first.InsertAfter(fragment, first.FirstChild);
        Console.WriteLine(children.Count + " " + children[4].InnerText + children[1].Name + (children[5] == null) + first.InnerXml);

        using (XmlReader reader = XmlReader.Create(new StringReader("<a>\n<b n='1'><c>2020-01-02T03:04:05Z</c></b>\n<b/></a>")))
            while (reader.ReadToFollowing("b", ""))
            {
                Console.Write(((IXmlLineInfo)reader).LineNumber + ": ");
                using (XmlReader part = reader.ReadSubtree())
                using (XmlWriter copy = XmlWriter.Create(Console.Out, new XmlWriterSettings { OmitXmlDeclaration = true }))
                    copy.WriteNode(part, true);
                Console.WriteLine(" " + reader.NodeType);
            }

        var settings = new XmlWriterSettings { Indent = true, NewLineOnAttributes = true, OmitXmlDeclaration = true };
        using (XmlWriter writer = XmlWriter.Create(Console.Out, settings))
        {
            writer.WriteStartElement("data");
            writer.WriteAttributeString("span", XmlConvert.ToString(XmlConvert.ToTimeSpan("P1DT90M0.25S")));
            writer.WriteAttributeString(XmlConvert.EncodeLocalName("1 a:b"), XmlConvert.DecodeName("a_x0020_b\n"));
            for (int i = 0; i < 2; i++) writer.WriteBase64(new byte[] { 1, 2, 3, 4 }, 0, 4);
            writer.WriteValue(new DateTime(2020, 1, 2, 3, 4, 5, 60, DateTimeKind.Utc));
            writer.Flush();
            Console.WriteLine(writer.WriteState);
        }
        Console.WriteLine();

        string laughs = string.Concat(Enumerable.Range(1, 30).Select(i => $"<!ENTITY e{i} '&e{i - 1};&e{i - 1};'>"));
        var limited = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse };
        try { new XmlDocument().Load(XmlReader.Create(new StringReader($"<!DOCTYPE a [<!ENTITY e0 '{new string('x', 9000)}'>{laughs}]><a>&e30;</a>"), limited)); }
        catch (XmlException) { Console.WriteLine("too much"); }
    }
}
