using System.Collections.Generic;
using System.IO;

namespace System.Reflection
{
    [Serializable]
    public abstract partial class Module : ICustomAttributeProvider
    {
        protected Module() { }

        public virtual Assembly Assembly { get { throw MemberInfo.NotOverridden(); } }
        public virtual string ScopeName { get { throw MemberInfo.NotOverridden(); } }
        public virtual string FullyQualifiedName { get { throw MemberInfo.NotOverridden(); } }
        public virtual Guid ModuleVersionId { get { throw MemberInfo.NotOverridden(); } }
        public virtual string Name => Path.GetFileName(FullyQualifiedName);
        public virtual int MetadataToken => 1;
        public virtual bool IsResource() => false;

        public virtual void GetPEKind(out PortableExecutableKinds peKind, out ImageFileMachine machine)
        {
            throw MemberInfo.NotOverridden();
        }

        public virtual Type[] GetTypes() { throw MemberInfo.NotOverridden(); }
        public virtual Type GetType(string className) => GetType(className, false, false);
        public virtual Type GetType(string className, bool ignoreCase) => GetType(className, false, ignoreCase);

        public virtual Type[] FindTypes(TypeFilter filter, object filterCriteria) =>
            Array.FindAll(GetTypes(), type => filter == null || filter(type, filterCriteria));

        public virtual Type GetType(string className, bool throwOnError, bool ignoreCase)
        {
            Type type = Assembly.GetType(className, throwOnError, ignoreCase);
            if (type == null || type.Module == this) return type;
            if (throwOnError)
                throw new TypeLoadException("Could not load type '" + className + "' from module '" + ScopeName + "'.");
            return null;
        }

        internal virtual Type Globals => ResolveType(RuntimeModule.GlobalTypeToken);

        public MethodInfo[] GetMethods() => GetMethods(Type.PublicMembers);
        public virtual MethodInfo[] GetMethods(BindingFlags bindingFlags) => Globals.GetMethods(bindingFlags);
        public MethodInfo GetMethod(string name) => Globals.GetMethod(name);
        public MethodInfo GetMethod(string name, Type[] types) => Globals.GetMethod(name, types);
        public FieldInfo[] GetFields() => GetFields(Type.PublicMembers);
        public virtual FieldInfo[] GetFields(BindingFlags bindingFlags) => Globals.GetFields(bindingFlags);
        public FieldInfo GetField(string name) => GetField(name, Type.PublicMembers);
        public virtual FieldInfo GetField(string name, BindingFlags bindingAttr) => Globals.GetField(name, bindingAttr);

        public virtual MemberInfo ResolveMember(int metadataToken, Type[] genericTypeArguments,
            Type[] genericMethodArguments)
        {
            throw MemberInfo.NotOverridden();
        }

        public virtual string ResolveString(int metadataToken) { throw MemberInfo.NotOverridden(); }

        public virtual Type ResolveType(int metadataToken, Type[] genericTypeArguments,
            Type[] genericMethodArguments) =>
            Resolve<Type>(metadataToken, genericTypeArguments, genericMethodArguments);

        public virtual MethodBase ResolveMethod(int metadataToken, Type[] genericTypeArguments,
            Type[] genericMethodArguments) =>
            Resolve<MethodBase>(metadataToken, genericTypeArguments, genericMethodArguments);

        public virtual FieldInfo ResolveField(int metadataToken, Type[] genericTypeArguments,
            Type[] genericMethodArguments) =>
            Resolve<FieldInfo>(metadataToken, genericTypeArguments, genericMethodArguments);

        public MemberInfo ResolveMember(int metadataToken) => ResolveMember(metadataToken, null, null);
        public Type ResolveType(int metadataToken) => ResolveType(metadataToken, null, null);
        public MethodBase ResolveMethod(int metadataToken) => ResolveMethod(metadataToken, null, null);
        public FieldInfo ResolveField(int metadataToken) => ResolveField(metadataToken, null, null);

        T Resolve<T>(int metadataToken, Type[] typeArguments, Type[] methodArguments) where T : MemberInfo
        {
            var member = ResolveMember(metadataToken, typeArguments, methodArguments) as T;
            if (member == null)
                throw new ArgumentException("Token 0x" + metadataToken.ToString("x8") + " does not stand for a "
                    + typeof(T).Name + ".", nameof(metadataToken));
            return member;
        }

        public virtual IList<CustomAttributeData> GetCustomAttributesData() => Reflection.CustomAttributes.DataOf(this);
        public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

        public override string ToString() => ScopeName;
    }

    /// <summary>The one object that a domain has for each id of some kind.</summary>
    internal sealed class IdTable<T> where T : class
    {
        readonly Converter<int, T> make;
        T[] items = new T[16];

        public IdTable(Converter<int, T> make) { this.make = make; }

        public T this[int id]
        {
            get
            {
                T[] known = items;
                if (id == 0 || id < known.Length && known[id] != null) return known[id];
                lock (this)
                {
                    if (id >= items.Length) Array.Resize(ref items, 2 * id);
                    return items[id] ?? (items[id] = make(id));
                }
            }
        }
    }

    internal sealed class RuntimeModule : Module
    {
        internal const int GlobalTypeToken = 0x02000001;
        const int TypeRefTable = 0x01, TypeDefTable = 0x02, TypeSpecTable = 0x1B;
        static readonly IdTable<RuntimeModule> known = new IdTable<RuntimeModule>(id => new RuntimeModule(id));

        internal readonly int Id;

        RuntimeModule(int id) { Id = id; }

        internal static RuntimeModule FromId(int id) =>
            id != 0 && RuntimeAssembly.IsPassing(Metadata.ModuleAssembly(id)) ? new RuntimeModule(id) : known[id];

        public override Assembly Assembly => RuntimeAssembly.FromId(Metadata.ModuleAssembly(Id));
        public override string ScopeName => Metadata.ModuleName(Id);
        public override Guid ModuleVersionId => new Guid(Metadata.ModuleVersionId(Id));

        public override void GetPEKind(out PortableExecutableKinds peKind, out ImageFileMachine machine)
        {
            const int Prefers32Bit = 0x20000;
            int[] facts = Metadata.ImageKind(Id);
            machine = (ImageFileMachine)facts[0];
            // The two lowest flags of the CLI header are those of the enumeration.
            peKind = (PortableExecutableKinds)(facts[1] & 3);
            if ((facts[1] & Prefers32Bit) != 0)
                peKind = peKind & PortableExecutableKinds.ILOnly | PortableExecutableKinds.Preferred32Bit;
            if (facts[2] != 0) peKind |= PortableExecutableKinds.PE32Plus;
        }

        public override string FullyQualifiedName
        {
            get
            {
                string manifest = Assembly.Location;
                if (manifest.Length == 0) return "<Unknown>";
                return this == Assembly.ManifestModule
                    ? manifest : Path.Combine(Path.GetDirectoryName(manifest), ScopeName);
            }
        }

        public override Type[] GetTypes()
        {
            Type[] types = RuntimeType.FromIds(Metadata.ModuleTypes(Id));
            var failures = new List<Exception>();
            for (int i = 0; i < types.Length; i++)
            {
                // Listing the interfaces loads every ancestor, which is what may be missing.
                try { types[i].GetInterfaces(); }
                catch (Exception failure) when (failure is TypeLoadException || failure is IOException
                    || failure is BadImageFormatException)
                {
                    failures.Add(failure);
                    types[i] = null;
                }
            }
            if (failures.Count > 0) throw new ReflectionTypeLoadException(types, failures.ToArray());
            return types;
        }

        public override string ResolveString(int metadataToken) => Metadata.ResolveString(Id, metadataToken);

        public override MemberInfo ResolveMember(int metadataToken, Type[] genericTypeArguments,
            Type[] genericMethodArguments)
        {
            int[] typeArguments =
                RuntimeType.IdsOf(genericTypeArguments ?? Type.EmptyTypes, nameof(genericTypeArguments));
            int[] methodArguments =
                RuntimeType.IdsOf(genericMethodArguments ?? Type.EmptyTypes, nameof(genericMethodArguments));
            int id = Metadata.ResolveToken(Id, metadataToken, typeArguments, methodArguments, false),
                table = metadataToken >> 24;
            if (table == TypeRefTable || table == TypeDefTable || table == TypeSpecTable) return RuntimeType.FromId(id);
            if (id != 0) return RuntimeMethod.FromId(id);
            return RuntimeFieldInfo.FromId(
                Metadata.ResolveToken(Id, metadataToken, typeArguments, methodArguments, true));
        }
    }
}
