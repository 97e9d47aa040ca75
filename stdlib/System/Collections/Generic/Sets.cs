namespace System.Collections.Generic
{
    public interface ISet<T> : ICollection<T>
    {
        new bool Add(T item);
        void UnionWith(IEnumerable<T> other);
        void IntersectWith(IEnumerable<T> other);
        void ExceptWith(IEnumerable<T> other);
        void SymmetricExceptWith(IEnumerable<T> other);
        bool IsSubsetOf(IEnumerable<T> other);
        bool IsSupersetOf(IEnumerable<T> other);
        bool IsProperSubsetOf(IEnumerable<T> other);
        bool IsProperSupersetOf(IEnumerable<T> other);
        bool Overlaps(IEnumerable<T> other);
        bool SetEquals(IEnumerable<T> other);
    }

    /// Set algebra. Where both operands are sets, they tell elements apart in the same way.
    internal static class Sets
    {
        public static void Unite<T>(ISet<T> set, IEnumerable<T> other)
        {
            foreach (T item in (other ?? throw Error.Null("other"))) set.Add(item);
        }

        public static void Subtract<T>(ISet<T> set, IEnumerable<T> other)
        {
            if ((other ?? throw Error.Null("other")) == set) set.Clear();
            foreach (T item in other) set.Remove(item);
        }

        public static void Toggle<T>(ISet<T> set, ISet<T> other)
        {
            foreach (T item in other)
                if (!set.Remove(item)) set.Add(item);
        }

        /// Whether the set has, or lacks, any of the others.
        public static bool Any<T>(ISet<T> set, IEnumerable<T> other, bool has)
        {
            foreach (T item in (other ?? throw Error.Null("other")))
                if (set.Contains(item) == has) return true;
            return false;
        }

        public static bool IsProperPart<T>(ISet<T> part, ISet<T> whole) =>
            part.Count < whole.Count && whole.IsSupersetOf(part);
        public static bool AreEqual<T>(ISet<T> set, ISet<T> other) =>
            set.Count == other.Count && set.IsSupersetOf(other);
        public static void Intersect<T>(ISet<T> set, ISet<T> other) => RemoveWhere(set, item => !other.Contains(item));

        public static int RemoveWhere<T>(ISet<T> set, Predicate<T> match)
        {
            if (match == null) throw Error.Null("match");
            int removed = 0;
            foreach (T item in Sequences.ToArray(set, set.Count))
                if (match(item) && set.Remove(item)) removed++;
            return removed;
        }

        public static void CopyTo<T>(ISet<T> set, T[] array, int index, int count)
        {
            if (count < 0) throw Error.Negative("count");
            Check.Destination(array, index, count);
            foreach (T item in set)
                if (count-- > 0) array[index++] = item;
        }
    }
}
