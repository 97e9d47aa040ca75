using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Collections.Concurrent
{
    /// Chains of nodes that readers follow without a lock. A writer holds the lock of its bucket's stripe.
    [Serializable]
    public partial class ConcurrentDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary,
        IReadOnlyDictionary<TKey, TValue>
    {
        private const int StripeCount = 8, InitialSize = 31;

        [Serializable]
        private sealed class Node
        {
            public TKey Key;
            public TValue Value;
            public int Hash;
            public volatile Node Next;
        }

        [Serializable]
        private sealed class Stripe
        {
            public int Count;
        }

        /// What a write requires of the key's present entry.
        private enum Expect { Anything, Absent, Present, Equal }

        private readonly Stripe[] stripes = new Stripe[StripeCount];
        // Null stands for the default comparer, whose calls are compiled in place.
        private readonly IEqualityComparer<TKey> comparer;
        private volatile Node[] buckets = new Node[InitialSize];

        public ConcurrentDictionary()
        {
            for (int i = 0; i < StripeCount; i++) stripes[i] = new Stripe();
        }

        public ConcurrentDictionary(IEqualityComparer<TKey> comparer) : this() =>
            this.comparer = comparer ?? throw Error.Null("comparer");
        public ConcurrentDictionary(int concurrencyLevel, int capacity) : this() { }
        public ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer)
            : this(comparer) { }
        public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection)
            : this(collection, EqualityComparer<TKey>.Default) { }
        public ConcurrentDictionary(int concurrencyLevel, IEnumerable<KeyValuePair<TKey, TValue>> collection,
            IEqualityComparer<TKey> comparer) : this(collection, comparer) { }

        public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection,
            IEqualityComparer<TKey> comparer)
            : this(comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in collection ?? throw Error.Null("collection"))
                Add(pair.Key, pair.Value);
        }

        public int Count => WithAll(0, () => Total);
        public bool IsEmpty => Total == 0 && Count == 0;
        public ICollection<TKey> Keys => Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Key));
        public ICollection<TValue> Values => Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Value));

        private int Total
        {
            get
            {
                int total = 0;
                foreach (Stripe stripe in stripes) total += stripe.Count;
                return total;
            }
        }

        public TValue this[TKey key]
        {
            get => TryGetValue(key, out TValue value) ? value : throw Error.KeyNotFound();
            set => Write(key, Expect.Anything, default(TValue), false, value, out TValue old);
        }

        public bool ContainsKey(TKey key) => TryGetValue(key, out TValue value);

        public bool TryGetValue(TKey key, out TValue value)
        {
            int hash = HashOf(key);
            Node[] table = buckets;
            Node node = Volatile.Read(ref Array.At(table, (int)((uint)hash % (uint)table.Length)));
            while (node != null && !Matches(node, hash, key)) node = node.Next;
            value = node == null ? default(TValue) : node.Value;
            return node != null;
        }

        public bool TryAdd(TKey key, TValue value) =>
            Write(key, Expect.Absent, default(TValue), false, value, out TValue old);
        public bool TryRemove(TKey key, out TValue value) =>
            Write(key, Expect.Present, default(TValue), true, default(TValue), out value);
        public bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue) =>
            Write(key, Expect.Equal, comparisonValue, false, newValue, out TValue old);
        public TValue GetOrAdd(TKey key, TValue value) =>
            !TryGetValue(key, out TValue old) && Write(key, Expect.Absent, old, false, value, out old) ? value : old;
        public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory) =>
            TryGetValue(key, out TValue value) ? value
            : GetOrAdd(key, (valueFactory ?? throw Error.Null("valueFactory"))(key));
        public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument) =>
            TryGetValue(key, out TValue value) ? value
            : GetOrAdd(key, (valueFactory ?? throw Error.Null("valueFactory"))(key, factoryArgument));
        public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory) =>
            AddOrUpdate(key, absent => addValue, updateValueFactory);

        public TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory,
            Func<TKey, TValue, TValue> updateValueFactory)
        {
            if (addValueFactory == null) throw Error.Null("addValueFactory");
            if (updateValueFactory == null) throw Error.Null("updateValueFactory");
            while (true)
            {
                bool present = TryGetValue(key, out TValue old);
                TValue value = present ? updateValueFactory(key, old) : addValueFactory(key);
                if (present ? TryUpdate(key, value, old) : TryAdd(key, value)) return value;
            }
        }

        public TValue AddOrUpdate<TArg>(TKey key, Func<TKey, TArg, TValue> addValueFactory,
            Func<TKey, TValue, TArg, TValue> updateValueFactory, TArg factoryArgument) =>
            AddOrUpdate(key, absent => addValueFactory(absent, factoryArgument),
                (present, old) => updateValueFactory(present, old, factoryArgument));

        public void Clear() => WithAll(0, () =>
        {
            foreach (Stripe stripe in stripes) stripe.Count = 0;
            return buckets = new Node[InitialSize];
        });

        public KeyValuePair<TKey, TValue>[] ToArray() => WithAll(0, () => Sequences.ToArray(this, Total));

        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
        {
            foreach (Node first in buckets)
                for (Node node = first; node != null; node = node.Next)
                    yield return new KeyValuePair<TKey, TValue>(node.Key, node.Value);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int HashOf(TKey key) =>
            int.MaxValue & (key == null ? throw Error.Null("key")
                : comparer == null ? Defaults<TKey>.TableHash(key) : comparer.GetHashCode(key));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool Matches(Node node, int hash, TKey key) =>
            node.Hash == hash
                && (comparer == null ? Defaults<TKey>.AreEqual(node.Key, key) : comparer.Equals(node.Key, key));

        /// Stores a value or removes the entry, unless the entry is not as expected. Gives the value that it had.
        private bool Write(TKey key, Expect expect, TValue comparand, bool remove, TValue value, out TValue old)
        {
            for (int hash = HashOf(key);;)
            {
                Node[] table = buckets;
                int index = (int)((uint)hash % (uint)table.Length);
                Stripe stripe = stripes[index & StripeCount - 1];
                lock (stripe)
                {
                    if (table != buckets) continue;
                    Node previous = null, node = table[index];
                    for (; node != null && !Matches(node, hash, key); node = node.Next) previous = node;
                    old = node == null ? default(TValue) : node.Value;
                    if (expect != Expect.Anything && (expect == Expect.Absent) != (node == null)) return false;
                    if (expect == Expect.Equal && !Defaults<TValue>.AreEqual(old, comparand)) return false;
                    if (node != null && !remove && IsAtomic)
                    {
                        node.Value = value;
                        return true;
                    }
                    Node next = node == null ? table[index] : node.Next;
                    Node link = remove ? next
                        : new Node { Key = node == null ? key : node.Key, Value = value, Hash = hash, Next = next };
                    if (node == null || previous == null) Volatile.Write(ref Array.At(table, index), link);
                    else previous.Next = link;
                    stripe.Count += remove ? -1 : node == null ? 1 : 0;
                    if (node != null || stripe.Count <= table.Length / StripeCount || Total <= table.Length / 2)
                        return true;
                }
                Grow(table);
                return true;
            }
        }

        /// Whether a reader sees a value whole while it is being stored.
        private static bool IsAtomic =>
            !Intrinsics.IsValueType<TValue>() || Array.IntegerType<TValue>() != TypeCode.Empty;

        /// Nodes are copied, since readers may still be following the old chains.
        private void Grow(Node[] full) => WithAll(0, () =>
        {
            if (buckets != full || full.Length > Array.MaxLength / 4) return null;
            var table = new Node[Primes.AtLeast((full.Length < 1 << 16 ? 4 : 2) * full.Length)];
            foreach (Stripe stripe in stripes) stripe.Count = 0;
            foreach (Node first in full)
                for (Node node = first; node != null; node = node.Next)
                {
                    int index = (int)((uint)node.Hash % (uint)table.Length);
                    table[index] =
                        new Node { Key = node.Key, Value = node.Value, Hash = node.Hash, Next = table[index] };
                    stripes[index & StripeCount - 1].Count++;
                }
            return buckets = table;
        });

        /// Does the work with the stripes from one on locked.
        private TResult WithAll<TResult>(int first, Func<TResult> work)
        {
            lock (stripes[first]) return first + 1 < StripeCount ? WithAll(first + 1, work) : work();
        }

        private void Add(TKey key, TValue value)
        {
            if (!TryAdd(key, value)) throw Error.Argument("The key already existed in the dictionary.");
        }

        private bool Remove(TKey key) => TryRemove(key, out TValue value);

        void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => Add(key, value);
        bool IDictionary<TKey, TValue>.Remove(TKey key) => Remove(key);
        private bool RemovePair(KeyValuePair<TKey, TValue> pair) =>
            Write(pair.Key, Expect.Equal, pair.Value, true, pair.Value, out TValue old);
    }
}
