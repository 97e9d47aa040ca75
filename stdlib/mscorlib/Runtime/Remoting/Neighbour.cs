using System.Collections.Generic;
using System.Reflection;

namespace System.Runtime.Remoting
{
    /// <summary>
    /// What the current domain remembers by the ids of another. Those ids are used again once that domain is unloaded,
    /// so they are kept nowhere else.
    /// </summary>
    internal sealed class Neighbour
    {
        static readonly Dictionary<int, Neighbour> all = new Dictionary<int, Neighbour>();

        /// <summary>The objects that describe its types here.</summary>
        public readonly Memo<RuntimeType> Types = new Memo<RuntimeType>();

        // This domain's twins of its types and members.
        public readonly Memo<Type> TwinTypes = new Memo<Type>();
        public readonly Memo<FieldInfo> TwinFields = new Memo<FieldInfo>();
        public readonly Memo<MethodBase> TwinMethods = new Memo<MethodBase>();

        public readonly Memo<Copier.Plan> Plans = new Memo<Copier.Plan>();

        /// <summary>Whether a domain's ids may be used again while the current one lives.</summary>
        public static bool IsPassing(int domain) => domain > Domains.Default && domain != Domains.Current();

        public static Neighbour Of(int domain)
        {
            lock (all)
            {
                Neighbour found;
                if (all.TryGetValue(domain, out found)) return found;
                foreach (int other in new List<int>(all.Keys))
                    if (other != Domains.Shared && !Domains.IsLoaded(other)) all.Remove(other);
                return all[domain] = new Neighbour();
            }
        }

        /// <summary>Values by id. No lock is held while one is made, as that may load an assembly.</summary>
        internal sealed class Memo<T> where T : class
        {
            readonly Dictionary<int, T> known = new Dictionary<int, T>();

            public T Get(int id, Converter<int, T> make)
            {
                T value, other;
                lock (known)
                    if (known.TryGetValue(id, out value)) return value;
                value = make(id);
                lock (known) return known.TryGetValue(id, out other) ? other : known[id] = value;
            }
        }
    }
}
