using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    /// One pass over a sequence. Arrays, lists and our own queries are read without interface calls.
    internal struct Cursor<T> : IDisposable
    {
        private const int ShortText = 256;

        // Storage is read from index up to end, while the list that owns it, if any, is unchanged.
        private T[] items;
        private List<T> list;
        private int index, end, version;
        private Iterator<T> query;
        private IEnumerator<T> other;
        private T current;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Cursor(IEnumerable<T> source) : this()
        {
            if (source.GetType() == typeof(List<T>)) list = Intrinsics.As<List<T>>(source);
            else if (source.GetType() == typeof(T[])) end = (items = Intrinsics.As<T[]>(source)).Length;
            else if (Intrinsics.SameType<T, char>() && source is string text && text.Length <= ShortText)
                end = (items = Intrinsics.As<T[]>(text.ToCharArray())).Length;
            else if (source is Iterator<T> iterator) query = iterator.Start();
            else if (source is Ordering<T> ordered) query = ordered.Least(int.MaxValue);
            else if (source is IListView<T> view) list = view.List;
            else other = source.GetEnumerator();
            if (list == null) return;
            items = list.Items;
            end = Math.Min(list.Count, items.Length);
            version = list.Version;
        }

        public T Current => current;
        public Cursor<T> GetEnumerator() => this;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool MoveNext()
        {
            if (list != null && version != list.Version) throw Error.Modified();
            if (index < end)
            {
                // Checked, as threads that share an enumerator could mix up its fields.
                current = items[index++];
            }
            else if (query != null)
            {
                if (!query.MoveNext()) return false;
                current = query.current;
            }
            else
            {
                if (other == null || !other.MoveNext()) return false;
                current = other.Current;
            }
            return true;
        }

        /// Passes over at most so many stored elements, and returns their number.
        public int Jump(int count)
        {
            count = Math.Min(count, end - index);
            index += count;
            return count;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Dispose()
        {
            query?.Dispose();
            other?.Dispose();
        }

        /// Stored elements have a loop of their own, with no handler around it.
        public static TFold Fold<TFold>(IEnumerable<T> source, TFold fold) where TFold : struct, IFold<T>
        {
            if (Intrinsics.SameType<T, char>() && source is string text)
            {
                for (int i = 0; i < text.Length; i++) fold.Add(Intrinsics.As<char, T>(ref text.At(i)));
                return fold;
            }
            var cursor = new Cursor<T>(source);
            T[] items = cursor.items;
            if (items == null) return Drain(cursor.query, cursor.other, fold);
            for (int i = 0; i < cursor.end; i++)
            {
                fold.Add(Array.At(items, i));
                if (cursor.list != null && cursor.version != cursor.list.Version) throw Error.Modified();
            }
            return fold;
        }

        public static int CountOf(IEnumerable<T> source) =>
            source is T[] array ? array.Length
                : (source as List<T>)?.Count ?? (source as Iterator<T>)?.KnownCount ?? -1;

        private static TFold Drain<TFold>(Iterator<T> query, IEnumerator<T> other, TFold fold)
            where TFold : struct, IFold<T>
        {
            foreach (T item in new Cursor<T> { query = query, other = other }) fold.Add(item);
            return fold;
        }
    }
}
