// Indexes documents, then answers queries with BM25 ranking and corrects their spelling.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

struct Posting {
    public int Document, Count;
}

class Index {
    static readonly char[] Separators = { ' ', ',', '.' };
    readonly Dictionary<string, List<Posting>> postings = new Dictionary<string, List<Posting>>();
    readonly List<int> lengths = new List<int>();
    long words;

    static IEnumerable<string> Terms(string text) {
        using (var reader = new StringReader(text))
            for (string line; (line = reader.ReadLine()) != null;)
                foreach (string word in line.Split(Separators, StringSplitOptions.RemoveEmptyEntries)) {
                    string term = word.ToLowerInvariant();
                    yield return term.EndsWith("s", StringComparison.Ordinal) ? term.Substring(0, term.Length - 1) : term;
                }
    }

    public void Add(string text) {
        int length = 0;
        foreach (var group in Terms(text).GroupBy(term => term)) {
            List<Posting> list;
            if (!postings.TryGetValue(group.Key, out list)) postings[group.Key] = list = new List<Posting>();
            list.Add(new Posting { Document = lengths.Count, Count = group.Count() });
            length += list[list.Count - 1].Count;
        }
        lengths.Add(length);
        words += length;
    }

    static int Distance(string a, string b) {
        int[] above = Enumerable.Range(0, b.Length + 1).ToArray(), row = new int[b.Length + 1];
        for (int i = 1; i <= a.Length; i++) {
            row[0] = i;
            for (int j = 1; j <= b.Length; j++)
                row[j] = Math.Min(Math.Min(row[j - 1], above[j]) + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
            int[] done = row;
            row = above;
            above = done;
        }
        return above[b.Length];
    }

    string Correct(string term) => postings.ContainsKey(term) ? term
        : postings.Keys.Where(known => known[0] == term[0]).OrderBy(known => Distance(term, known)).First();

    public int[] Search(string query) {
        var scores = new Dictionary<int, double>();
        double usual = (double)words / lengths.Count;
        foreach (string term in Terms(query).Select(Correct).Distinct()) {
            List<Posting> list = postings[term];
            double rarity = Math.Log(1 + (lengths.Count - list.Count + 0.5) / (list.Count + 0.5));
            foreach (Posting posting in list) {
                double score;
                scores.TryGetValue(posting.Document, out score);
                scores[posting.Document] =
                    score + rarity * posting.Count * 2.2 / (posting.Count + 0.3 + 0.9 * lengths[posting.Document] / usual);
            }
        }
        return scores.OrderByDescending(it => it.Value).ThenBy(it => it.Key).Take(5).Select(it => it.Key).ToArray();
    }
}

static class Program {
    static readonly string[] Syllables = "ba ce di fo gu ha je ki lo mu na pe ri to vu wa".Split(' ');
    static uint seed = 13;
    static int Next(int limit) => (int)(((seed = seed * 1664525 + 1013904223) >> 8) % limit);

    static string Text(int count) {
        var text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            int start = text.Length;
            for (int rank = 16 + Next(1 + Next(1 + Next(9000))); rank > 0; rank /= 16) text.Append(Syllables[rank % 16]);
            if (Next(9) == 0) text[start] = char.ToUpperInvariant(text[start]);
            text.Append(Next(5) == 0 ? "s" : "").Append(Next(12) == 0 ? ".\n" : " ");
        }
        return text.ToString();
    }

    static void Main(string[] args) {
        int size = args.Length > 0 ? int.Parse(args[0]) : 4500;
        var index = new Index();
        for (int i = 0; i < size; i++) index.Add(Text(50 + Next(200)));
        long checksum = 0;
        for (int i = 0; i < size / 2; i++) {
            string query = Text(3);
            foreach (int document in index.Search(i % 4 == 0 ? query.Insert(2, "x") : query)) checksum = (checksum * 31 + document) % 1000000007;
        }
        Console.WriteLine(checksum);
    }
}
