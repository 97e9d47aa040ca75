using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Remoting;

namespace System
{
    [Serializable, StructLayout(LayoutKind.Sequential)]
    public abstract class Delegate : ICloneable
    {
        // Generated code knows these three. The receiver is the delegate itself when the code is a stub that drops it.
        internal object receiver;
        internal IntPtr code;
        internal IntPtr function;

        internal Delegate() { }

        /// <summary>A delegate for a method that is known to match it.</summary>
        internal static Delegate FromMethod(RuntimeType type, object target, int method)
        {
            var made = (Delegate)type.Allocate();
            Machine.BindDelegate(made, target, Machine.FunctionPointer(method));
            return made;
        }

        public object Target => Last.receiver == (object)Last ? null : Last.receiver;
        public MethodInfo Method => GetMethodImpl();

        /// <summary>The delegate that runs last, which speaks for a whole list.</summary>
        internal virtual Delegate Last => this;

        protected virtual MethodInfo GetMethodImpl() =>
            RuntimeMethod.FromId(Domains.Unguarded(Machine.MethodOfFunction(Last.function))) as MethodInfo;

        protected virtual object DynamicInvokeImpl(object[] args) => GetType().GetMethod("Invoke").Invoke(this, args);
        protected virtual Delegate CombineImpl(Delegate d) { throw new MulticastNotSupportedException(); }
        protected virtual Delegate RemoveImpl(Delegate d) => Equals(d) ? null : this;

        public object DynamicInvoke(params object[] args) => DynamicInvokeImpl(args);
        public virtual Delegate[] GetInvocationList() => new[] { this };

        public virtual object Clone()
        {
            var copy = (Delegate)MemberwiseClone();
            if (receiver == (object)this) copy.receiver = copy;
            return copy;
        }

        public override bool Equals(object obj)
        {
            var other = obj as Delegate;
            return (object)other != null && other.GetType() == GetType() && other.function == function
                && other.Target == Target;
        }

        public override int GetHashCode() => Last.function.GetHashCode();

        public static bool operator ==(Delegate d1, Delegate d2) => Equals(d1, d2);
        public static bool operator !=(Delegate d1, Delegate d2) => !Equals(d1, d2);

        public static Delegate Combine(Delegate a, Delegate b) =>
            (object)a == null ? b : (object)b == null ? a : a.CombineImpl(a.SameType(b));

        public static Delegate Remove(Delegate source, Delegate value) =>
            (object)source == null || (object)value == null ? source : source.RemoveImpl(source.SameType(value));

        public static Delegate Combine(params Delegate[] delegates)
        {
            Delegate all = null;
            if (delegates != null)
                foreach (Delegate next in delegates) all = Combine(all, next);
            return all;
        }

        public static Delegate RemoveAll(Delegate source, Delegate value)
        {
            while (true)
            {
                Delegate rest = Remove(source, value);
                if ((object)rest == source) return rest;
                source = rest;
            }
        }

        Delegate SameType(Delegate other)
        {
            if (other.GetType() != GetType()) throw new ArgumentException("Delegates must be of the same type.");
            return other;
        }

        public static Delegate CreateDelegate(Type type, MethodInfo method) => CreateDelegate(type, method, true);

        public static Delegate CreateDelegate(Type type, MethodInfo method, bool throwOnBindFailure) =>
            Checked(Bind(type, null, method, true, false), throwOnBindFailure);

        public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method) =>
            CreateDelegate(type, firstArgument, method, true);

        public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method,
            bool throwOnBindFailure) =>
            Checked(Bind(type, firstArgument, method, firstArgument == null, true), throwOnBindFailure);

        public static Delegate CreateDelegate(Type type, object target, string method) =>
            CreateDelegate(type, target, method, false, true);

        public static Delegate CreateDelegate(Type type, object target, string method, bool ignoreCase) =>
            CreateDelegate(type, target, method, ignoreCase, true);

        public static Delegate CreateDelegate(Type type, Type target, string method) =>
            CreateDelegate(type, target, method, false, true);

        public static Delegate CreateDelegate(Type type, Type target, string method, bool ignoreCase) =>
            CreateDelegate(type, target, method, ignoreCase, true);

        public static Delegate CreateDelegate(Type type, object target, string method, bool ignoreCase,
            bool throwOnBindFailure)
        {
            if (target == null) throw new ArgumentNullException(nameof(target));
            return Checked(BindByName(type, target, target.GetType(), method, ignoreCase), throwOnBindFailure);
        }

        public static Delegate CreateDelegate(Type type, Type target, string method, bool ignoreCase,
            bool throwOnBindFailure)
        {
            return Checked(BindByName(type, null, RuntimeType.From(target, nameof(target)), method, ignoreCase),
                throwOnBindFailure);
        }

        static Delegate Checked(Delegate made, bool throwOnBindFailure)
        {
            if ((object)made == null && throwOnBindFailure)
                throw new ArgumentException("Cannot bind to the target method because its signature is not compatible "
                    + "with that of the delegate type.");
            return made;
        }

        static Delegate BindByName(Type type, object target, Type owner, string method, bool ignoreCase)
        {
            if (method == null) throw new ArgumentNullException(nameof(method));
            BindingFlags flags = Type.Declared & ~(target == null ? BindingFlags.Instance : BindingFlags.Static);
            for (; owner != null; owner = owner.BaseType)
            {
                foreach (MethodInfo candidate in owner.GetMember(method, MemberTypes.Method,
                    ignoreCase ? flags | BindingFlags.IgnoreCase : flags))
                {
                    Delegate made = Bind(type, target, candidate, target == null, target != null);
                    if ((object)made != null) return made;
                }
            }
            return null;
        }

        /// <summary>
        /// An open delegate passes all of the method's arguments, <c>this</c> included; a closed one holds the first.
        /// </summary>
        static Delegate Bind(Type type, object first, MethodInfo method, bool mayBeOpen, bool mayBeClosed)
        {
            if (method == null) throw new ArgumentNullException(nameof(method));
            // A program's own subclass could describe one method and give the handle of another.
            method = RuntimeMethod.FromId(RuntimeMethod.IdOf(method)) as MethodInfo;
            if (method == null) return null;
            RuntimeMethod.Of(method).CheckAccess();
            return BindUnchecked(type, first, method, mayBeOpen, mayBeClosed);
        }

        internal static Delegate BindUnchecked(Type type, object first, MethodInfo method, bool mayBeOpen,
            bool mayBeClosed)
        {
            RuntimeType delegateType = RuntimeType.From(type);
            if (delegateType.BaseType != typeof(MulticastDelegate))
                throw new ArgumentException("Type must derive from Delegate.", nameof(type));
            MethodInfo invoke = delegateType.GetMethod("Invoke");
            if (method.ContainsGenericParameters || delegateType.ContainsGenericParameters
                || !Passes(method.ReturnType, invoke.ReturnType))
                return null;

            ParameterInfo[] given = invoke.GetParameters(), taken = method.GetParameters();
            int self = method.IsStatic ? 0 : 1, held = taken.Length + self - given.Length;
            if (held == 0 ? !mayBeOpen : held != 1 || !mayBeClosed) return null;
            Type owner = method.DeclaringType;
            for (int i = 0; i < given.Length; i++)
            {
                Type wanted = i + held >= self ? taken[i + held - self].ParameterType : owner.IsValueType
                    ? owner.MakeByRefType() : owner;
                if (!Passes(given[i].ParameterType, wanted)) return null;
            }

            int id = RuntimeMethod.IdOf(method);
            if (held == 1)
            {
                Type wanted = method.IsStatic ? taken[0].ParameterType : owner;
                bool needsReference = method.IsStatic || first == null;
                if (needsReference && (wanted.IsValueType || wanted.IsByRef || wanted.IsPointer)
                    || first != null && !wanted.IsInstanceOfType(first))
                    return null;
                if (!method.IsVirtual || RemotingServices.IsTransparentProxy(first)) id = Domains.Guarded(id);
                else if (first != null) id = Metadata.ResolveVirtual(((RuntimeType)first.GetType()).Id, id);
            }
            return FromMethod(delegateType, first, id);
        }

        /// <summary>Whether a value of one type serves, unconverted, as one of the other.</summary>
        static bool Passes(Type from, Type to)
        {
            if (from.IsValueType)
                return (from.IsEnum ? from.GetEnumUnderlyingType() : from) == (to.IsEnum
                    ? to.GetEnumUnderlyingType() : to);
            return to.IsAssignableFrom(from);
        }
    }

    [Serializable]
    public abstract class MulticastDelegate : Delegate
    {
        /// <summary>Two or more delegates of one method each; null if this is such a delegate itself.</summary>
        internal Delegate[] invocations;

        internal MulticastDelegate() { }

        Delegate[] List => invocations ?? new Delegate[] { this };

        internal override Delegate Last => invocations == null ? this : invocations[invocations.Length - 1];

        public sealed override Delegate[] GetInvocationList() => (Delegate[])List.Clone();
        public sealed override int GetHashCode() => base.GetHashCode();

        public sealed override bool Equals(object obj)
        {
            var other = obj as MulticastDelegate;
            if ((object)other == null || (invocations == null) != (other.invocations == null)) return false;
            if (invocations == null) return base.Equals(obj);
            return invocations.Length == other.invocations.Length && Occurs(other.invocations, invocations, 0);
        }

        public static bool operator ==(MulticastDelegate d1, MulticastDelegate d2) => Equals(d1, d2);
        public static bool operator !=(MulticastDelegate d1, MulticastDelegate d2) => !Equals(d1, d2);

        protected sealed override Delegate CombineImpl(Delegate follow)
        {
            Delegate[] first = List, second = ((MulticastDelegate)follow).List;
            var joined = new Delegate[first.Length + second.Length];
            Array.Copy(first, 0, joined, 0, first.Length);
            Array.Copy(second, 0, joined, first.Length, second.Length);
            return Of(joined);
        }

        protected sealed override Delegate RemoveImpl(Delegate value)
        {
            Delegate[] all = List, run = ((MulticastDelegate)value).List;
            for (int start = all.Length - run.Length; start >= 0; start--)
            {
                if (!Occurs(run, all, start)) continue;
                var rest = new Delegate[all.Length - run.Length];
                Array.Copy(all, 0, rest, 0, start);
                Array.Copy(all, start + run.Length, rest, start, rest.Length - start);
                return Of(rest);
            }
            return this;
        }

        static bool Occurs(Delegate[] run, Delegate[] all, int start)
        {
            for (int i = 0; i < run.Length; i++)
                if (!run[i].Equals(all[start + i])) return false;
            return true;
        }

        Delegate Of(Delegate[] list)
        {
            if (list.Length < 2) return list.Length == 0 ? null : list[0];
            var made = (MulticastDelegate)MemberwiseClone();
            made.invocations = list;
            Machine.BindMulticast(made);
            return made;
        }
    }
}
