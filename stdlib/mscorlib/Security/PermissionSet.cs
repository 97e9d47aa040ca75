using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Security.Permissions;

namespace System.Security
{
    public interface ISecurityEncodable
    {
        SecurityElement ToXml();
        void FromXml(SecurityElement e);
    }

    public interface IPermission : ISecurityEncodable
    {
        IPermission Copy();
        IPermission Intersect(IPermission target);
        IPermission Union(IPermission target);
        bool IsSubsetOf(IPermission target);
        void Demand();
    }

    public interface IStackWalk
    {
        void Demand();
        void Assert();
        void Deny();
        void PermitOnly();
    }

    [Serializable]
    public abstract class CodeAccessPermission : IPermission, IStackWalk
    {
        protected CodeAccessPermission() { }

        public abstract IPermission Copy();
        public abstract IPermission Intersect(IPermission target);
        public abstract bool IsSubsetOf(IPermission target);
        public abstract SecurityElement ToXml();
        public abstract void FromXml(SecurityElement elem);
        public override string ToString() => ToXml().ToString();

        public virtual IPermission Union(IPermission other)
        {
            if (other != null) throw new NotSupportedException("Union is not implemented by " + GetType() + ".");
            return Copy();
        }

        public void Demand() => StackWalk.Check(this);

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Assert() => StackWalk.Modify(SecurityAction.Assert, new PermissionSet(this));

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Deny() => StackWalk.Modify(SecurityAction.Deny, new PermissionSet(this));

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void PermitOnly() => StackWalk.Modify(SecurityAction.PermitOnly, new PermissionSet(this));

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void RevertAssert() => StackWalk.Modify(SecurityAction.Assert, null);

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void RevertDeny() => StackWalk.Modify(SecurityAction.Deny, null);

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void RevertPermitOnly() => StackWalk.Modify(SecurityAction.PermitOnly, null);

        [MethodImpl(MethodImplOptions.NoInlining)] public static void RevertAll() => StackWalk.Modify(0, null);

        public override bool Equals(object obj) => obj != null && obj.GetType() == GetType()
            && IsSubsetOf((IPermission)obj) && ((IPermission)obj).IsSubsetOf(this);

        public override int GetHashCode() => GetType().GetHashCode();

        /// <summary>The element of one of the library's permissions, which has only attributes left to add.</summary>
        internal SecurityElement NewElement(bool isUnrestricted) =>
            SecurityElement.Encoding("IPermission", GetType().AssemblyQualifiedName, isUnrestricted);

        internal static bool IsUnrestricted(PermissionState state)
        {
            if (state != PermissionState.None && state != PermissionState.Unrestricted)
                throw new ArgumentException("Invalid permission state.", nameof(state));
            return state == PermissionState.Unrestricted;
        }

        /// <summary>The operand of a set operation, which is null or of the permission's own class.</summary>
        internal static T Operand<T>(IPermission target) where T : class
        {
            if (target != null && !(target is T))
                throw new ArgumentException(
                    "Operation on type '" + typeof(T) + "' attempted with target of incorrect type.", nameof(target));
            return (T)target;
        }
    }

    /// <summary>At most one permission of each class.</summary>
    [Serializable]
    public class PermissionSet : ICollection, ISecurityEncodable, IStackWalk
    {
        readonly List<IPermission> permissions = new List<IPermission>();
        bool unrestricted;

        public PermissionSet(PermissionState state) { unrestricted = CodeAccessPermission.IsUnrestricted(state); }

        public PermissionSet(PermissionSet permSet)
        {
            if (permSet == null) return;
            unrestricted = permSet.unrestricted;
            permissions = permSet.permissions.ConvertAll(PrivateCopy);
        }

        internal PermissionSet(IPermission only) { permissions.Add(PrivateCopy(only)); }

        /// <summary>A program's own Copy may give one of the library's permissions, and change it later.</summary>
        static IPermission PrivateCopy(IPermission permission)
        {
            IPermission copy = permission.Copy();
            return IsLibrarys(copy) && !IsLibrarys(permission) ? copy.Copy() : copy;
        }

        internal static bool IsLibrarys(IPermission permission) =>
            permission?.GetType().Assembly == typeof(object).Assembly;

        internal List<IPermission> Permissions => permissions;

        public virtual int Count => permissions.Count;
        public virtual bool IsReadOnly => false;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;
        public virtual void CopyTo(Array array, int index) => permissions.ToArray().CopyTo(array, index);
        public IEnumerator GetEnumerator() => permissions.GetEnumerator();

        public virtual PermissionSet Copy() => new PermissionSet(this);
        public bool IsUnrestricted() => unrestricted;
        public bool IsEmpty() => !unrestricted && permissions.TrueForAll(permission => permission.IsSubsetOf(null));

        public IPermission GetPermission(Type permClass) =>
            permissions.Find(permission => permission.GetType() == permClass);

        public IPermission AddPermission(IPermission perm) =>
            perm == null ? null : SetPermission(GetPermission(perm.GetType())?.Union(perm) ?? perm);

        public IPermission SetPermission(IPermission perm)
        {
            if (perm == null || unrestricted) return perm;
            RemovePermission(perm.GetType());
            permissions.Add(perm);
            return perm;
        }

        public IPermission RemovePermission(Type permClass)
        {
            IPermission removed = GetPermission(permClass);
            permissions.RemoveAll(permission => permission == removed);
            return removed;
        }

        /// <summary>A null permission stands for all of them.</summary>
        internal bool Covers(IPermission wanted) =>
            unrestricted || wanted != null && wanted.IsSubsetOf(GetPermission(wanted.GetType()));

        internal bool Touches(IPermission wanted)
        {
            // The permissions may be another domain's, whose code must not run here.
            if (wanted == null) return unrestricted || permissions.Count > 0;
            IPermission common = unrestricted ? wanted : wanted.Intersect(GetPermission(wanted.GetType()));
            return common != null && !common.IsSubsetOf(null);
        }

        public bool IsSubsetOf(PermissionSet target) =>
            target == null ? IsEmpty() : unrestricted ? target.unrestricted : permissions.TrueForAll(target.Covers);

        public PermissionSet Union(PermissionSet other)
        {
            var union = new PermissionSet(other != null && other.unrestricted ? other : this);
            if (other != null)
                foreach (IPermission permission in other.permissions) union.AddPermission(permission.Copy());
            return union;
        }

        public PermissionSet Intersect(PermissionSet other)
        {
            if (other == null) return null;
            var common = new PermissionSet(unrestricted ? other : other.unrestricted ? this : null);
            if (!unrestricted && !other.unrestricted)
                foreach (IPermission permission in permissions)
                    if (other.GetPermission(permission.GetType()) is IPermission theirs)
                        common.AddPermission(permission.Intersect(theirs));
            return common.IsEmpty() ? null : common;
        }

        public void Demand()
        {
            if (unrestricted) StackWalk.Check(null);
            foreach (IPermission permission in permissions) permission.Demand();
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Assert() => StackWalk.Modify(SecurityAction.Assert, new PermissionSet(this));

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Deny() => StackWalk.Modify(SecurityAction.Deny, new PermissionSet(this));

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void PermitOnly() => StackWalk.Modify(SecurityAction.PermitOnly, new PermissionSet(this));

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void RevertAssert() => StackWalk.Modify(SecurityAction.Assert, null);

        public virtual SecurityElement ToXml()
        {
            SecurityElement element = SecurityElement.Encoding("PermissionSet", GetType().FullName, unrestricted);
            foreach (IPermission permission in permissions) element.AddChild(permission.ToXml());
            return element;
        }

        public virtual void FromXml(SecurityElement et)
        {
            unrestricted = (et ?? throw Error.Null("et")).SaysUnrestricted;
            permissions.Clear();
            foreach (SecurityElement child in et.Children ?? new ArrayList())
            {
                Type type = Type.GetType(child.Attribute("class") ?? "", true);
                var permission = (IPermission)Activator.CreateInstance(type, PermissionState.None);
                permission.FromXml(child);
                AddPermission(permission);
            }
        }

        public override string ToString() => ToXml().ToString();

        public override bool Equals(object obj) =>
            obj is PermissionSet && IsSubsetOf((PermissionSet)obj) && ((PermissionSet)obj).IsSubsetOf(this);

        public override int GetHashCode() => unrestricted ? 1 : 0;
    }

    [Serializable]
    public sealed class NamedPermissionSet : PermissionSet
    {
        public NamedPermissionSet(string name) : this(name, PermissionState.Unrestricted) { }
        public NamedPermissionSet(string name, PermissionState state) : base(state) => Name = name;
        public NamedPermissionSet(string name, PermissionSet permSet) : base(permSet) => Name = name;

        public string Name { get; set; }
        public string Description { get; set; }

        public override PermissionSet Copy() => Copy(Name);
        public NamedPermissionSet Copy(string name) => new NamedPermissionSet(name, this) { Description = Description };
    }
}
