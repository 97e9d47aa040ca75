using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Threading
{
    public class ThreadLocal<T> : IDisposable
    {
        private readonly Func<T> factory;
        private readonly bool tracked;
        private ConditionalWeakTable<Thread, T[]> cells = new ConditionalWeakTable<Thread, T[]>();
        private readonly List<T[]> all = new List<T[]>();

        public ThreadLocal() { }
        public ThreadLocal(bool trackAllValues) => tracked = trackAllValues;
        public ThreadLocal(Func<T> valueFactory) : this(valueFactory, false) { }
        public ThreadLocal(Func<T> valueFactory, bool trackAllValues) : this(trackAllValues) =>
            factory = valueFactory ?? throw Error.Null("valueFactory");

        public bool IsValueCreated => Cell != null;

        public T Value
        {
            get
            {
                T[] cell = Cell;
                return cell != null ? cell[0] : Value = factory == null ? default(T) : factory();
            }
            set => (Cell ?? AddCell())[0] = value;
        }

        public IList<T> Values
        {
            get
            {
                if (!tracked) throw Error.InvalidOperation("The ThreadLocal object is not tracking values.");
                lock (all) return all.ConvertAll(cell => cell[0]);
            }
        }

        public override string ToString() => Value.ToString();
        public void Dispose() => Dispose(true);
        protected virtual void Dispose(bool disposing) => cells = null;

        private T[] Cell =>
            (cells ?? throw new ObjectDisposedException("ThreadLocal")).TryGetValue(Thread.CurrentThread, out T[] cell)
            ? cell : null;

        private T[] AddCell()
        {
            var cell = new T[1];
            cells.Add(Thread.CurrentThread, cell);
            if (tracked)
                lock (all) all.Add(cell);
            return cell;
        }
    }

    public static class LazyInitializer
    {
        public static T EnsureInitialized<T>(ref T target) where T : class =>
            EnsureInitialized(ref target, Activator.CreateInstance<T>);

        public static T EnsureInitialized<T>(ref T target, Func<T> valueFactory) where T : class
        {
            if (Volatile.Read(ref target) == null)
                Interlocked.CompareExchange(ref target,
                    valueFactory() ?? throw Error.InvalidOperation("ValueFactory returned null."), null);
            return target;
        }
    }
}
