using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Xml;

static class Program
{
    const string Shop = "<?xml version='1.0' encoding='utf-8'?>\r\n<!-- stock --><shop xmlns:x='urn:x'>\n" +
        " <item id='1' x:tag='a&amp;b'><name>Tea &lt;&#x41;&gt;</name><price>3.5</price></item>\n" +
        " <item id='2'><name><![CDATA[<Cake>]]></name><price>12</price><x:note/><?hint cold?></item>\n</shop>";

    static void Main()
    {
        using (XmlReader reader = XmlReader.Create(new StringReader(Shop), new XmlReaderSettings { IgnoreWhitespace = true }))
            while (reader.Read())
                Console.WriteLine("{0} {1} {2} [{3}] {4} {5}", reader.Depth, reader.NodeType, reader.Name, reader.Value, reader.NamespaceURI, reader["id"]);

        var document = new XmlDocument();
        document.Load(new MemoryStream(Encoding.UTF8.GetBytes(Shop)));
        var namespaces = new XmlNamespaceManager(document.NameTable);
        namespaces.AddNamespace("y", "urn:x");
        foreach (string path in new[] { "/shop/item[2]/name", "//price[. > 4]/../@id", "//item[@y:tag or y:note]/name/text()",
            "(//name | //price)[last()]", "//*[starts-with(name(), 'pr')][1]", "shop/item[not(y:note)]/following-sibling::*/@*", "//none" })
            Console.WriteLine(path + ": " + string.Join(",", document.SelectNodes(path, namespaces).Cast<XmlNode>().Select(node => node.InnerText)));

        XmlElement root = document.DocumentElement, added = document.CreateElement("item");
        added.SetAttribute("id", "\"3\"\n");
        added.InnerXml = " <name>Jam</name> <i> </i>mixed <b>text</b>";
        root.InsertAfter(added, root.FirstChild);
        root.RemoveChild(root.LastChild).FirstChild.InnerText = "gone";
        root.AppendChild(document.CreateElement("p", "other", "urn:p")).AppendChild(root.FirstChild.CloneNode(true));
        Console.WriteLine(root.OuterXml);
        var saved = new StringWriter();
        document.Save(saved);
        Console.WriteLine(saved + " " + document.GetElementsByTagName("name").Count);

        var text = new StringBuilder();
        using (XmlWriter writer = XmlWriter.Create(text, new XmlWriterSettings { Indent = true }))
        {
            writer.WriteStartElement("list", "urn:list");
            writer.WriteAttributeString("size", "<2>");
            writer.WriteComment("two");
            writer.WriteElementString("entry", "urn:list", "a & b");
            writer.WriteStartElement("entry", "");
        }
        Console.WriteLine(text);

        foreach (string bad in new[] { "", "<a>", "<a>\n</b>", "<a/><b/>", "<a b='1' b='2'/>", "<p:a/>", "text", "<a>&nope;</a>", "<a b=1/>" })
        {
            try { new XmlDocument().LoadXml(bad); }
            catch (XmlException) { Console.Write("rejected "); }
        }
        Console.WriteLine();
    }
}
