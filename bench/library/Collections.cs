// Each collection, sorting, and LINQ.
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;

static partial class Library
{
    static long Tally<T>(IDictionary<T, int> counts, T[] keys)
    {
        long sum = 0;
        foreach (T key in keys)
        {
            int count;
            counts.TryGetValue(key, out count);
            counts[key] = count + 1;
        }
        foreach (var pair in counts) sum += pair.Value;
        foreach (T key in keys) sum += counts.Remove(key) ? 1 : 0;
        return sum;
    }

    static long Fill<T>(ICollection<T> set, T[] items)
    {
        foreach (T item in items) set.Add(item);
        long sum = 0;
        foreach (T item in set) sum++;
        foreach (T item in items) sum += set.Remove(item) ? 1 : 0;
        return sum;
    }

    static T[] Sorted<T>(T[] items, Action<T[]> sort)
    {
        var copy = (T[])items.Clone();
        sort(copy);
        return copy;
    }

    static void Collections()
    {
        Row("List", Numbers, items =>
        {
            var list = new List<int>();
            foreach (int item in items) list.Add(item);
            list.Reverse();
            return list.IndexOf(-1) + list.RemoveAll(n => n % 3 == 0) + list.ToArray().Length;
        });
        Row("Array", Numbers, items =>
        {
            var copy = new int[items.Length];
            Array.Copy(items, copy, copy.Length);
            Array.Reverse(copy);
            Array.Clear(copy, 0, copy.Length / 2);
            return Array.IndexOf(copy, -1);
        });
        Row("Dictionary, int", Numbers, keys => Tally(new Dictionary<int, int>(), keys));
        Row("Dictionary, string", Words, keys => Tally(new Dictionary<string, int>(), keys));
        Row("Dictionary, any case", Words, keys => Tally(new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase), keys));
        Row("Dictionary, Tuple", From(n => Tuple.Create(n % 100, n / 100)), keys => Tally(new Dictionary<Tuple<int, int>, int>(), keys));
        Row("Dictionary, plain struct", From(n => new KeyValuePair<int, int>(n, n % 7)), keys => Tally(new Dictionary<KeyValuePair<int, int>, int>(), keys));
        Row("SortedDictionary", Numbers, keys => Tally(new SortedDictionary<int, int>(), keys));
        Row("SortedList", Numbers, keys => Tally(new SortedList<int, int>(), keys));
        Row("ConcurrentDictionary", Numbers, keys => Tally(new ConcurrentDictionary<int, int>(), keys));
        Row("HashSet", Numbers, items => Fill(new HashSet<int>(), items));
        Row("SortedSet", Numbers, items => Fill(new SortedSet<int>(), items));
        Row("LinkedList", Numbers, items => Fill(new LinkedList<int>(), items));
        Row("Queue, Stack", Numbers, items =>
        {
            var queue = new Queue<int>();
            var stack = new Stack<int>();
            long sum = 0;
            foreach (int item in items) queue.Enqueue(item);
            while (queue.Count > 0) stack.Push(queue.Dequeue());
            while (stack.Count > 0) sum += stack.Pop();
            return sum;
        });
        Row("ConcurrentQueue", Numbers, items =>
        {
            var queue = new ConcurrentQueue<int>();
            long sum = 0;
            foreach (int item in items) queue.Enqueue(item);
            for (int item; queue.TryDequeue(out item);) sum += item;
            return sum;
        });
        Row("Hashtable, ArrayList", Words, words =>
        {
            var table = new Hashtable();
            var list = new ArrayList();
            foreach (string word in words) table[word] = list.Add(word);
            long sum = 0;
            foreach (string word in list) sum += (int)table[word];
            return sum;
        });
        Row("sort int", Numbers, items => Sorted(items, Array.Sort)[9]);
        Row("sort double", From(n => n / 3.0), items => (long)Sorted(items, Array.Sort)[9]);
        Row("sort by delegate", Numbers, items => Sorted(items, a => Array.Sort(a, (x, y) => y.CompareTo(x)))[9]);
        Row("sort string, ordinal", Words, items => Sorted(items, a => Array.Sort(a, StringComparer.Ordinal))[9].Length);
        Row("sort string, culture", Words, items => Sorted(items, Array.Sort)[9].Length);
        Row("binary search", n => Sorted(Numbers(n), Array.Sort), items => items.Count(n => Array.BinarySearch(items, n ^ 1) >= 0));
    }

    static void Queries()
    {
        Row("LINQ Where, Select", Numbers, items => items.Where(n => n % 3 != 0).Select(n => n * 2L).Sum() + items.Select(n => n + 1).ToList().Count);
        Row("LINQ Sum, Min, Max", From(n => n % 1000), items => items.Sum() + items.Min() + items.Max() + (long)items.Average());
        Row("LINQ OrderBy", Words, words => words.OrderBy(w => w.Length).ThenByDescending(w => w, StringComparer.Ordinal).ToList()[9][0]);
        Row("LINQ OrderBy, Take", Numbers, items => items.OrderByDescending(n => n).Take(10).Sum() + items.OrderBy(n => n).First());
        Row("LINQ GroupBy", Words, words => words.GroupBy(w => w[0]).ToDictionary(g => g.Key, g => g.Count()).Count);
        Row("LINQ Join, Distinct", Numbers, items => items.Join(items, a => a, b => b + 1, (a, b) => a).Count() + items.Distinct().Count());
        Row("LINQ SelectMany, Zip", Words, words => words.SelectMany(w => w).Count(c => c == 'e') + words.Zip(words.Skip(1), (a, b) => a.Length * b.Length).Sum());
    }
}
