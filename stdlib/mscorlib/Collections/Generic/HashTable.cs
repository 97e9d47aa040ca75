using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    /// The value in a table that has only keys.
    internal struct Nothing { }

    /// The table behind Dictionary, HashSet and LINQ: chains threaded through one array of entries, which keeps them in
    /// the order of insertion. A removed entry is reused before a fresh one.
    internal struct HashTable<TKey, TValue>
    {
        public struct Entry
        {
            // Free entries have a negative hash.
            public int Hash;

            // The index of the next entry in the chain or the free list, or -1.
            public int Next;
            public TKey Key;
            public TValue Value;
        }

        // Each bucket holds the index of its first entry plus one.
        private int[] buckets;
        private ulong reciprocal;
        public Entry[] Entries;

        // Null stands for the default comparer, whose calls are compiled in place.
        private readonly IEqualityComparer<TKey> comparer;
        private int freeList;
        public int Used, Count, Version;

        public HashTable(int capacity, IEqualityComparer<TKey> comparer) : this()
        {
            if (capacity < 0) throw Error.Negative("capacity");
            bool plain = comparer == null || comparer is DefaultEqualityComparer<TKey>
                || Intrinsics.SameType<TKey, string>() && (object)comparer == StringComparer.Ordinal;
            this.comparer = plain ? null : comparer;
            freeList = -1;
            if (capacity > 0) Resize(capacity);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int HashOf(TKey key) =>
            (key == null ? 0 : comparer == null ? Defaults<TKey>.TableHash(key)
            : comparer.GetHashCode(key)) & int.MaxValue;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool Matches(ref Entry entry, int hash, TKey key) =>
            entry.Hash == hash
            && (comparer == null ? Defaults<TKey>.AreEqual(entry.Key, key) : comparer.Equals(entry.Key, key));

        /// The hash modulo the number of buckets, by two multiplications. It is in range whatever the reciprocal.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private ref int Bucket(int hash)
        {
            int[] table = buckets;
            return ref Array.At(table, (int)Intrinsics.MultiplyHigh(reciprocal * (uint)hash, (ulong)table.Length));
        }

        /// The index of the key's entry, or -1.
        public int Find(TKey key) => Count == 0 ? -1 : Find(key, HashOf(key));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Find(TKey key, int hash)
        {
            Entry[] entries = Entries;
            int i = Bucket(hash) - 1;
            while ((uint)i < (uint)entries.Length && !Matches(ref entries[i], hash, key)) i = entries[i].Next;
            return i;
        }

        /// The index of the key's entry if it had one, or else the complement of the index of a new one.
        public int FindOrAdd(TKey key)
        {
            if (buckets == null) Resize(4);
            int hash = HashOf(key), index = Find(key, hash);
            if (index >= 0) return index;
            if (freeList >= 0)
            {
                index = freeList;
                freeList = Entries[index].Next;
            }
            else
            {
                if (Used == Entries.Length) Resize((int)Math.Min(2L * Used, Array.MaxLength));
                index = Used++;
            }
            ref Entry entry = ref Entries[index];
            ref int bucket = ref Bucket(hash);
            entry.Hash = hash;
            entry.Next = bucket - 1;
            entry.Key = key;
            bucket = index + 1;
            Count++;
            Version++;
            return ~index;
        }

        public bool Remove(TKey key)
        {
            if (Count == 0) return false;
            int hash = HashOf(key), previous = -1;
            Entry[] entries = Entries;
            for (int i = Bucket(hash) - 1; (uint)i < (uint)entries.Length; previous = i, i = entries[i].Next)
            {
                if (!Matches(ref entries[i], hash, key)) continue;
                if (previous < 0) Bucket(hash) = entries[i].Next + 1;
                else entries[previous].Next = entries[i].Next;
                entries[i] = new Entry { Hash = -1, Next = freeList };
                freeList = i;
                Count--;
                Version++;
                return true;
            }
            return false;
        }

        public void Clear()
        {
            if (Used == 0) return;
            Array.Clear(buckets, 0, buckets.Length);
            Array.Clear(Entries, 0, Used);
            Used = Count = 0;
            freeList = -1;
            Version++;
        }

        /// The first entry in use from an index on, or -1.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int NextFrom(int index, int version)
        {
            if (version != Version) throw Error.Modified();
            for (; (uint)index < (uint)Used; index++)
                if (Entries[index].Hash >= 0) return index;
            return -1;
        }

        /// Only called when no entry is free.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private void Resize(int capacity)
        {
            var entries = new Entry[capacity];
            if (Used > 0) Array.Move(Entries, 0, entries, 0, Used);
            // Spare buckets are cheap, and short chains save mispredicted branches.
            buckets = new int[Primes.AtLeast(capacity < 1 << 28 ? 2 * capacity : capacity)];
            reciprocal = ulong.MaxValue / (ulong)buckets.Length + 1;
            for (int i = 0; i < Used; i++)
            {
                ref int bucket = ref Bucket(entries[i].Hash);
                entries[i].Next = bucket - 1;
                bucket = i + 1;
            }
            Entries = entries;
        }
    }

    internal static class Primes
    {
        public static int AtLeast(int minimum)
        {
            for (int candidate = Math.Max(minimum, 3) | 1;; candidate += 2)
            {
                int divisor = 3;
                while ((long)divisor * divisor <= candidate && candidate % divisor != 0) divisor += 2;
                if ((long)divisor * divisor > candidate) return candidate;
            }
        }
    }
}
