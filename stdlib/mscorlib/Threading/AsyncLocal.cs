using System.Collections.Generic;
using System.Globalization;

namespace System.Threading
{
    public sealed class AsyncLocal<T>
    {
        public T Value
        {
            get => AsyncFlow.Current?.Values is Dictionary<object, object> values
                && values.TryGetValue(this, out object value) ? (T)value : default(T);
            set
            {
                AsyncFlow flow = AsyncFlow.Fork();
                flow.Values = flow.Values == null ? new Dictionary<object, object>()
                    : new Dictionary<object, object>(flow.Values);
                flow.Values[this] = value;
            }
        }
    }

    /// What follows work to other threads: the chosen cultures, and the value of every AsyncLocal. Work may share a
    /// flow, so each change is made to a Fork.
    internal sealed class AsyncFlow
    {
        // Until something is set, nobody has to look for it.
        private static bool inUse;
        [ThreadStatic] private static AsyncFlow current;

        public CultureInfo Culture, UICulture;
        public Dictionary<object, object> Values;

        public static AsyncFlow Current
        {
            get => inUse ? current : null;
            set
            {
                if (inUse) current = value;
            }
        }

        /// Gives the calling thread a copy of its flow.
        public static AsyncFlow Fork()
        {
            inUse = true;
            return current = (AsyncFlow)current?.MemberwiseClone() ?? new AsyncFlow();
        }
    }
}
