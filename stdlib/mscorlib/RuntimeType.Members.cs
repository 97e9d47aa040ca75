using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Remoting;

namespace System
{
    // Each kind of member is listed once, on demand: those that the type declares, then those that it inherits.
    internal sealed partial class RuntimeType
    {
        Dictionary<int, MethodBase> methodsById;
        MethodInfo[] methods;
        ConstructorInfo[] constructors;
        FieldInfo[] fields;
        PropertyInfo[] properties;
        EventInfo[] events;

        MethodInfo[] Methods => methods ?? (methods = ListMethods());
        ConstructorInfo[] Constructors => constructors ?? (constructors = ListConstructors());
        internal FieldInfo[] Fields => fields ?? (fields = ListFields());
        PropertyInfo[] Properties => properties ?? (properties = ListProperties());
        EventInfo[] Events => events ?? (events = ListEvents());

        RuntimeType Parent => FromId(Metadata.BaseType(Id));

        /// <summary>The one object for a method of this type or of an ancestor, as seen through this type.</summary>
        internal MethodBase MemberFor(int id)
        {
            if (methodsById == null)
                Intrinsics.CompareExchange(ref methodsById, new Dictionary<int, MethodBase>(), null);
            lock (methodsById)
            {
                MethodBase member;
                if (methodsById.TryGetValue(id, out member)) return member;
                var method = new RuntimeMethod(id, FromId(Metadata.MethodOwner(id)), this);
                member = method.IsConstructor
                    ? (MethodBase)new RuntimeConstructorInfo(method) : new RuntimeMethodInfo(method);
                // An instantiation over another domain's types may die before this type does.
                int domain = Domains.OfMethod(id);
                if (domain == Domains.OfType(Id) || !Neighbour.IsPassing(domain)) methodsById.Add(id, member);
                return member;
            }
        }

        MethodInfo[] ListMethods()
        {
            var found = new List<MethodInfo>();
            var bySlot = new Dictionary<int, MethodBase>();
            for (RuntimeType owner = this; owner != null; owner = owner.Parent)
            {
                foreach (int id in Metadata.Methods(owner.Id))
                {
                    var method = MemberFor(id) as MethodInfo;
                    if (method == null) continue;
                    if (method.IsVirtual)
                    {
                        int slot = Metadata.VirtualSlot(id);
                        if (bySlot.ContainsKey(slot)) continue;
                        bySlot.Add(slot, method);
                    }
                    if (owner == this || !method.IsPrivate) found.Add(method);
                }
            }
            return found.ToArray();
        }

        ConstructorInfo[] ListConstructors()
        {
            var found = new List<ConstructorInfo>();
            foreach (int id in Metadata.Methods(Id))
                if (((MethodAttributes)Metadata.MethodFlags(id) & MethodAttributes.RTSpecialName) != 0
                    && MemberFor(id) is ConstructorInfo)
                    found.Add((ConstructorInfo)MemberFor(id));
            return found.ToArray();
        }

        FieldInfo[] ListFields()
        {
            var found = new List<FieldInfo>();
            for (RuntimeType owner = this; owner != null; owner = owner.Parent)
            {
                foreach (int id in Metadata.Fields(owner.Id))
                {
                    var field = new RuntimeFieldInfo(id, owner, this);
                    if (owner == this || !field.IsPrivate) found.Add(field);
                }
            }
            return found.ToArray();
        }

        PropertyInfo[] ListProperties()
        {
            var found = new List<PropertyInfo>();
            for (RuntimeType owner = this; owner != null; owner = owner.Parent)
            {
                foreach (int token in Metadata.PropertyTokens(owner.Id))
                {
                    var property = new RuntimePropertyInfo(new Association(token, owner, this));
                    if (owner == this || property.Association.IsInheritable && !found.Exists(property.IsHiddenBy))
                        found.Add(property);
                }
            }
            return found.ToArray();
        }

        EventInfo[] ListEvents()
        {
            var found = new List<EventInfo>();
            for (RuntimeType owner = this; owner != null; owner = owner.Parent)
            {
                foreach (int token in Metadata.EventTokens(owner.Id))
                {
                    var association = new Association(token, owner, this);
                    if (owner == this
                        || association.IsInheritable && !found.Exists(other => other.Name == association.Name))
                        found.Add(new RuntimeEventInfo(association));
                }
            }
            return found.ToArray();
        }

        /// <summary>The members that the flags admit and, unless it is null, that have the name.</summary>
        T[] Select<T>(T[] members, string name, BindingFlags flags) where T : MemberInfo
        {
            StringComparison comparison = (flags & BindingFlags.IgnoreCase) != 0
                ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
            var found = new Growable<T>(name == null ? members.Length : 1);
            foreach (T member in members)
                if ((name == null || string.Equals(member.Name, name, comparison)) && Admits(flags, member))
                    found.Add(member);
            return found.ToArray();
        }

        bool Admits(BindingFlags flags, MemberInfo member)
        {
            BindingFlags needed = member.Binding;
            if (member.DeclaringType != member.ReflectedType)
            {
                if ((flags & BindingFlags.DeclaredOnly) != 0) return false;
                if ((needed & BindingFlags.Static) != 0) needed |= BindingFlags.FlattenHierarchy;
            }
            return (flags & needed) == needed;
        }

        /// <summary>The first, which hides the others, unless one of them has the same declaring type.</summary>
        static T MostDerived<T>(T[] members) where T : MemberInfo
        {
            if (members.Length > 1 && members[0].DeclaringType == members[1].DeclaringType)
                throw new AmbiguousMatchException();
            return members.Length == 0 ? null : members[0];
        }

        public override MethodInfo[] GetMethods(BindingFlags bindingAttr) => Select(Methods, null, bindingAttr);

        public override ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) =>
            Select(Constructors, null, bindingAttr);

        public override FieldInfo[] GetFields(BindingFlags bindingAttr) => Select(Fields, null, bindingAttr);
        public override PropertyInfo[] GetProperties(BindingFlags bindingAttr) => Select(Properties, null, bindingAttr);
        public override EventInfo[] GetEvents(BindingFlags bindingAttr) => Select(Events, null, bindingAttr);

        public override Type[] GetNestedTypes(BindingFlags bindingAttr) =>
            Select(FromIds(Metadata.NestedTypes(Id)), null, bindingAttr);

        public override FieldInfo GetField(string name, BindingFlags bindingAttr) =>
            MostDerived(Select(Fields, Required(name), bindingAttr));

        public override EventInfo GetEvent(string name, BindingFlags bindingAttr) =>
            MostDerived(Select(Events, Required(name), bindingAttr));

        public override Type GetNestedType(string name, BindingFlags bindingAttr) =>
            MostDerived(Select(FromIds(Metadata.NestedTypes(Id)), Required(name), bindingAttr));

        public override MemberInfo[] GetMembers(BindingFlags bindingAttr) =>
            SelectMembers(null, MemberTypes.All, bindingAttr);

        public override MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr)
        {
            if (!Required(name).EndsWith("*", StringComparison.Ordinal)) return SelectMembers(name, type, bindingAttr);
            string prefix = name.Substring(0, name.Length - 1);
            StringComparison comparison = (bindingAttr & BindingFlags.IgnoreCase) != 0
                ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
            return Array.FindAll(SelectMembers(null, type, bindingAttr), member =>
                member.Name.StartsWith(prefix, comparison));
        }

        MemberInfo[] SelectMembers(string name, MemberTypes kinds, BindingFlags flags)
        {
            var all = new List<MemberInfo>();
            if ((kinds & MemberTypes.Method) != 0) all.AddRange(Methods);
            if ((kinds & MemberTypes.Constructor) != 0) all.AddRange(Constructors);
            if ((kinds & MemberTypes.Property) != 0) all.AddRange(Properties);
            if ((kinds & MemberTypes.Event) != 0) all.AddRange(Events);
            if ((kinds & MemberTypes.Field) != 0) all.AddRange(Fields);
            if ((kinds & (MemberTypes.NestedType | MemberTypes.TypeInfo)) != 0)
                all.AddRange(FromIds(Metadata.NestedTypes(Id)));
            return Select(all.ToArray(), name, flags);
        }

        protected override MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers)
        {
            MethodInfo[] candidates = Select(Methods, name, bindingAttr);
            if (candidates.Length == 0) return null;
            if (types != null)
                return (MethodInfo)(binder ?? DefaultBinder).SelectMethod(bindingAttr, candidates, types, modifiers);
            for (int i = 1; i < candidates.Length; i++)
                if (!StandardBinder.SameTypes(candidates[0].GetParameters(), candidates[i].GetParameters()))
                    throw new AmbiguousMatchException();
            return MostDerived(candidates);
        }

        protected override ConstructorInfo GetConstructorImpl(BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers)
        {
            ConstructorInfo[] candidates = GetConstructors(bindingAttr);
            if (candidates.Length == 0) return null;
            if (types.Length == 0 && (bindingAttr & BindingFlags.Instance) != 0)
                candidates = Array.FindAll(candidates, candidate => !candidate.IsStatic);
            return (ConstructorInfo)(binder ?? DefaultBinder).SelectMethod(bindingAttr, candidates, types, modifiers);
        }

        protected override PropertyInfo GetPropertyImpl(string name, BindingFlags bindingAttr, Binder binder,
            Type returnType, Type[] types, ParameterModifier[] modifiers)
        {
            PropertyInfo[] candidates = Select(Properties, name, bindingAttr);
            return candidates.Length == 0 ? null
                : (binder ?? DefaultBinder).SelectProperty(bindingAttr, candidates, returnType, types, modifiers);
        }

        public override object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target,
            object[] args, ParameterModifier[] modifiers, CultureInfo culture, string[] namedParameters)
        {
            if ((invokeAttr & AllMembers) == 0) invokeAttr |= PublicMembers;
            if ((invokeAttr & BindingFlags.CreateInstance) != 0)
                return Activator.CreateInstance(this, invokeAttr & ~BindingFlags.Static, binder, args, culture);
            if (Required(name).Length == 0)
                name = GetDefaultMembers().Length > 0 ? GetDefaultMembers()[0].Name : "ToString";

            const BindingFlags FieldAccess = BindingFlags.GetField | BindingFlags.SetField;
            const BindingFlags Calls = BindingFlags.InvokeMethod | BindingFlags.GetProperty | BindingFlags.SetProperty;
            if ((invokeAttr & (FieldAccess | Calls)) == 0)
                throw new ArgumentException("Must specify binding flags describing the invoke operation required.",
                    nameof(invokeAttr));
            FieldInfo field = (invokeAttr & FieldAccess) != 0 ? GetField(name, invokeAttr) : null;
            if (field != null) return AccessField(field, invokeAttr, target, args ?? new object[0]);
            if ((invokeAttr & Calls) == 0) throw new MissingFieldException(FullName, name);

            var candidates = new List<MethodBase>();
            if ((invokeAttr & BindingFlags.InvokeMethod) != 0) candidates.AddRange(Select(Methods, name, invokeAttr));
            bool nonPublic = (invokeAttr & BindingFlags.NonPublic) != 0;
            foreach (PropertyInfo property in Select(Properties, name, invokeAttr))
            {
                MethodInfo accessor = (invokeAttr & BindingFlags.SetProperty) != 0 ? property.GetSetMethod(nonPublic)
                    : (invokeAttr & BindingFlags.GetProperty) != 0 ? property.GetGetMethod(nonPublic) : null;
                if (accessor != null) candidates.Add(accessor);
            }
            if (candidates.Count == 0) throw new MissingMethodException(FullName, name);
            return StandardBinder.Call(binder, invokeAttr, candidates.ToArray(), target, args, culture,
                namedParameters);
        }

        /// <summary>Reads or writes a field or, given indexes, an element of the array that it holds.</summary>
        static object AccessField(FieldInfo field, BindingFlags flags, object target, object[] args)
        {
            bool reads = (flags & BindingFlags.GetField) != 0;
            if (!reads && args.Length == 0)
                throw new ArgumentException("Only the field value can be specified to set a field value.");
            var indexes = new int[reads ? args.Length : args.Length - 1];
            for (int i = 0; i < indexes.Length; i++) indexes[i] = Convert.ToInt32(args[i]);
            if (reads)
                return indexes.Length == 0 ? field.GetValue(target) : ((Array)field.GetValue(target)).GetValue(indexes);
            if (indexes.Length == 0) field.SetValue(target, args[0]);
            else ((Array)field.GetValue(target)).SetValue(args[indexes.Length], indexes);
            return null;
        }
    }
}
