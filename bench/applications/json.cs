// Builds JSON documents, writes them, parses them again and queries them.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

static class Json {
    public static void Write(object value, StringBuilder text) {
        var map = value as Dictionary<string, object>;
        var list = value as List<object>;
        if (map != null) {
            text.Append('{');
            bool first = true;
            foreach (var pair in map) {
                if (!first) text.Append(", ");
                first = false;
                Write(pair.Key, text);
                Write(pair.Value, text.Append(": "));
            }
            text.Append('}');
        } else if (list != null) {
            text.Append('[');
            for (int i = 0; i < list.Count; i++) Write(list[i], i > 0 ? text.Append(", ") : text);
            text.Append(']');
        } else if (value is string) {
            text.Append('"').Append(((string)value).Replace("\"", "\\\"")).Append('"');
        } else if (value is bool) {
            text.Append((bool)value ? "true" : "false");
        } else {
            text.Append(value == null ? "null" : ((long)value).ToString(CultureInfo.InvariantCulture));
        }
    }
}

class Parser {
    readonly string text;
    int at;

    public Parser(string text) { this.text = text; }

    char Peek() {
        while (char.IsWhiteSpace(text[at])) at++;
        return text[at];
    }

    bool Accept(char wanted) {
        if (Peek() != wanted) return false;
        at++;
        return true;
    }

    public object Value() {
        switch (Peek()) {
            case '{':
                var map = new Dictionary<string, object>();
                for (at++; !Accept('}'); Accept(',')) {
                    var key = (string)Value();
                    if (!Accept(':')) throw new FormatException("':' expected at " + at);
                    map[key] = Value();
                }
                return map;
            case '[':
                var list = new List<object>();
                for (at++; !Accept(']'); Accept(',')) list.Add(Value());
                return list;
            case '"':
                var built = new StringBuilder();
                for (at++; text[at] != '"'; at++) built.Append(text[at] == '\\' ? text[++at] : text[at]);
                at++;
                return built.ToString();
            case 't': at += 4; return true;
            case 'f': at += 5; return false;
            case 'n': at += 4; return null;
            default:
                int start = at;
                while (text[at] == '-' || char.IsDigit(text[at])) at++;
                return long.Parse(text.Substring(start, at - start), CultureInfo.InvariantCulture);
        }
    }
}

static class Program {
    static uint seed = 7;
    static int Next(int limit) => (int)(((seed = seed * 1664525 + 1013904223) >> 8) % limit);

    static object Order(int id) {
        var lines = new List<object>();
        for (int n = 1 + Next(6); n > 0; n--)
            lines.Add(new Dictionary<string, object> {
                ["article"] = "A-" + Next(500), ["count"] = (long)Next(9), ["cents"] = (long)Next(20000), ["note"] = null,
            });
        return new Dictionary<string, object> {
            ["id"] = (long)id, ["customer"] = $"\"Shop\" number {Next(40)}", ["paid"] = Next(3) > 0, ["lines"] = lines,
        };
    }

    static void Main(string[] args) {
        var owed = new SortedDictionary<string, long>(StringComparer.Ordinal);
        long characters = 0;
        for (int batch = args.Length > 0 ? int.Parse(args[0]) : 1500; batch > 0; batch--) {
            var orders = new List<object>();
            for (int i = 0; i < 100; i++) orders.Add(Order(batch * 100 + i));
            var text = new StringBuilder();
            Json.Write(orders, text);
            characters += text.Length;
            foreach (Dictionary<string, object> order in (List<object>)new Parser(text.ToString()).Value()) {
                if ((bool)order["paid"]) continue;
                long sum;
                owed.TryGetValue((string)order["customer"], out sum);
                foreach (Dictionary<string, object> line in (List<object>)order["lines"]) sum += (long)line["count"] * (long)line["cents"];
                owed[(string)order["customer"]] = sum;
            }
        }
        Console.WriteLine(characters);
        foreach (var pair in owed) Console.WriteLine("{0,-20} {1,14}", pair.Key, pair.Value);
    }
}
