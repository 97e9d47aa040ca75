using System.Collections.Generic;

namespace System.Runtime.CompilerServices
{
    /// Each entry is a dependent handle: its value lives as long as its key, and no longer.
    public sealed class ConditionalWeakTable<TKey, TValue> where TKey : class where TValue : class
    {
        private const int DependentHandle = 4;

        // By the key's hash code, which is stored in its header and so never changes.
        private readonly Dictionary<int, List<IntPtr>> handles = new Dictionary<int, List<IntPtr>>();
        private int sweepAt = 16;

        ~ConditionalWeakTable() => Sweep(true);

        public delegate TValue CreateValueCallback(TKey key);

        public bool TryGetValue(TKey key, out TValue value)
        {
            lock (handles)
            {
                int index = Find(key, out List<IntPtr> bucket);
                value = index < 0 ? null : (TValue)Machine.Dependent(bucket[index]);
                GC.KeepAlive(this);
                return index >= 0;
            }
        }

        public void Add(TKey key, TValue value)
        {
            lock (handles)
            {
                if (handles.Count >= sweepAt) Sweep(false);
                if (Find(key, out List<IntPtr> bucket) >= 0) throw Error.DuplicateKey();
                if (bucket == null) handles[RuntimeHelpers.GetHashCode(key)] = bucket = new List<IntPtr>(1);
                IntPtr handle = Machine.NewHandle(DependentHandle, key);
                Machine.Dependent(handle) = value;
                bucket.Add(handle);
                GC.KeepAlive(key);
            }
        }

        public bool Remove(TKey key)
        {
            lock (handles)
            {
                int index = Find(key, out List<IntPtr> bucket);
                if (index >= 0) Free(bucket, index);
                return index >= 0;
            }
        }

        public TValue GetOrCreateValue(TKey key) => GetValue(key, owner => Activator.CreateInstance<TValue>());

        public TValue GetValue(TKey key, CreateValueCallback createValueCallback)
        {
            if (TryGetValue(key, out TValue value)) return value;
            TValue created = (createValueCallback ?? throw Error.Null("createValueCallback"))(key);
            lock (handles)
            {
                if (TryGetValue(key, out value)) return value;
                Add(key, created);
                return created;
            }
        }

        private int Find(TKey key, out List<IntPtr> bucket)
        {
            if (!handles.TryGetValue(RuntimeHelpers.GetHashCode(key ?? throw Error.Null("key")), out bucket)) return -1;
            int index = bucket.Count - 1;
            while (index >= 0 && Machine.Target(bucket[index]) != key) index--;
            return index;
        }

        private void Sweep(bool everything)
        {
            foreach (KeyValuePair<int, List<IntPtr>> pair in Sequences.ToArray(handles, handles.Count))
            {
                for (int i = pair.Value.Count - 1; i >= 0; i--)
                    if (everything || Machine.Target(pair.Value[i]) == null) Free(pair.Value, i);
                if (pair.Value.Count == 0) handles.Remove(pair.Key);
            }
            sweepAt = 2 * handles.Count + 16;
        }

        private static void Free(List<IntPtr> bucket, int index)
        {
            Machine.FreeHandle(bucket[index]);
            bucket.RemoveAt(index);
        }
    }
}
