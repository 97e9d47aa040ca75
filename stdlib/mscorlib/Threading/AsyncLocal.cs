using System.Collections.Generic;

namespace System.Threading
{
    public sealed class AsyncLocal<T>
    {
        public T Value
        {
            get => AsyncFlow.Current != null && AsyncFlow.Current.TryGetValue(this, out object value) ? (T)value
                : default(T);
            set => AsyncFlow.Set(this, value);
        }
    }

    /// The values of every AsyncLocal, which follow work to other threads. A table is never changed once it is current.
    internal static class AsyncFlow
    {
        // Until some value is set, nobody has to look for one.
        private static bool inUse;
        [ThreadStatic] private static Dictionary<object, object> current;

        public static Dictionary<object, object> Current
        {
            get => inUse ? current : null;
            set
            {
                if (inUse) current = value;
            }
        }

        public static void Set(object local, object value)
        {
            inUse = true;
            current = new Dictionary<object, object>(current ?? new Dictionary<object, object>()) { [local] = value };
        }

        /// An action that runs the given one with the present values.
        public static Action Bind(Action action) => inUse ? BindTo(current, action) : action;

        private static Action BindTo(Dictionary<object, object> values, Action action) => () =>
        {
            Dictionary<object, object> outer = current;
            current = values;
            try { action(); }
            finally { current = outer; }
        };
    }
}
