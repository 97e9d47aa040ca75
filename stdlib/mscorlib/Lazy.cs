using System.Threading;

namespace System
{
    [Serializable]
    public class Lazy<T>
    {
        private readonly LazyThreadSafetyMode mode;
        private readonly object gate = new object();
        private Func<T> factory;
        private T value;
        private Exception failure;
        private volatile bool created;
        private bool running;

        public Lazy() : this(true) { }
        public Lazy(bool isThreadSafe) : this(Activator.CreateInstance<T>, isThreadSafe) { }
        public Lazy(LazyThreadSafetyMode mode) : this(Activator.CreateInstance<T>, mode) { }
        public Lazy(Func<T> valueFactory) : this(valueFactory, true) { }
        public Lazy(Func<T> valueFactory, bool isThreadSafe)
            : this(valueFactory,
            isThreadSafe ? LazyThreadSafetyMode.ExecutionAndPublication : LazyThreadSafetyMode.None) { }

        public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
        {
            factory = valueFactory ?? throw Error.Null("valueFactory");
            this.mode = mode;
        }

        public bool IsValueCreated => created;
        public T Value => created ? value : mode == LazyThreadSafetyMode.PublicationOnly ? Race() : Create();
        public override string ToString() => created ? value.ToString() : "Value is not created.";

        private T Create()
        {
            lock (gate)
            {
                if (created) return value;
                if (failure != null) throw failure;
                if (running)
                    throw Error.InvalidOperation(
                        "ValueFactory attempted to access the Value property of this instance.");
                running = true;
                try
                {
                    return Publish(factory());
                }
                catch (Exception error)
                {
                    failure = error;
                    throw;
                }
            }
        }

        private T Race()
        {
            Func<T> make = factory;
            T candidate = make == null ? default(T) : make();
            lock (gate) return created ? value : Publish(candidate);
        }

        private T Publish(T result)
        {
            value = result;
            factory = null;
            created = true;
            return result;
        }
    }
}
