using System.Collections.Generic;

namespace System.Reflection
{
    /// <summary>The role of a method in a property or an event (ECMA-335 II.23.1.12).</summary>
    [Flags]
    internal enum Semantics { Setter = 1, Getter = 2, Other = 4, AddOn = 8, RemoveOn = 0x10, Fire = 0x20, Any = 0x3F }

    /// <summary>What properties and events have in common: a name, a type and accessors.</summary>
    internal sealed class Association
    {
        public readonly int Token;
        public readonly RuntimeType Owner, Reflected;
        public readonly string Name;
        public readonly BindingFlags Binding;
        readonly Semantics[] roles;
        readonly MethodInfo[] accessors;
        Type type;

        public Association(int token, RuntimeType owner, RuntimeType reflected)
        {
            Token = token;
            Owner = owner;
            Reflected = reflected;
            Name = Metadata.RowName(ModuleId, token);

            int[] pairs = Metadata.Accessors(owner.Id, token);
            roles = new Semantics[pairs.Length / 2];
            accessors = new MethodInfo[roles.Length];
            bool isPublic = false, isStatic = false;
            for (int i = 0; i < roles.Length; i++)
            {
                var method = (MethodInfo)reflected.MemberFor(pairs[2 * i + 1]);
                isPublic |= method.IsPublic;
                isStatic |= method.IsStatic;
                if (owner != reflected && method.IsPrivate) continue;
                roles[i] = (Semantics)pairs[2 * i];
                accessors[i] = method;
            }
            Binding = MemberInfo.BindingOf(isPublic, isStatic);
        }

        public int ModuleId => Metadata.TypeModule(Owner.Id);
        public int Flags => Metadata.RowFlags(ModuleId, Token);
        public Type Type => type ?? (type = RuntimeType.FromId(Metadata.AssociationType(Owner.Id, Token)));
        public bool IsInheritable => Accessor(Semantics.Any, true) != null;

        /// <summary>The type that declares what the accessors override, if they override anything.</summary>
        public Type OverriddenOwner => Accessor(Semantics.Any, true)?.Inherited?.DeclaringType;

        public MethodInfo Accessor(Semantics role, bool nonPublic)
        {
            for (int i = 0; i < roles.Length; i++)
                if ((roles[i] & role) != 0 && (nonPublic || accessors[i].IsPublic)) return accessors[i];
            return null;
        }

        public MethodInfo[] Accessors(Semantics role, bool nonPublic)
        {
            var found = new List<MethodInfo>();
            for (int i = 0; i < roles.Length; i++)
                if ((roles[i] & role) != 0 && (nonPublic || accessors[i].IsPublic)) found.Add(accessors[i]);
            return found.ToArray();
        }

        public bool SameAs(Association other) =>
            other != null && Token == other.Token && Owner == other.Owner && Reflected == other.Reflected;
    }
}
