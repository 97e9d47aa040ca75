using System.Collections.Generic;
using System.IO;

namespace System.Reflection.Emit
{
    [Serializable, Flags]
    public enum AssemblyBuilderAccess { Run = 1, Save = 2, RunAndSave = 3, ReflectionOnly = 6, RunAndCollect = 9 }

    [Serializable]
    public enum PEFileKinds { Dll = 1, ConsoleApplication, WindowApplication }

    /// <summary>
    /// An assembly of one module. Each type that is created is written as a small module of its own and loaded, and
    /// refers to its fellows by name, so they may be created in any order. Saving writes them all again, together.
    /// </summary>
    public sealed class AssemblyBuilder : Assembly
    {
        internal readonly Annotations Annotations = new Annotations();
        internal readonly AssemblyName Identity;
        internal readonly RuntimeAssembly Loaded;

        readonly AssemblyBuilderAccess access;
        readonly string folder;
        ModuleBuilder module;
        MethodInfo entryPoint;
        PEFileKinds kind = PEFileKinds.Dll;

        internal AssemblyBuilder(AssemblyName name, AssemblyBuilderAccess access, string folder,
            IEnumerable<CustomAttributeBuilder> attributes)
        {
            Identity = (AssemblyName)Unfinished.Required(name, nameof(name)).Clone();
            if (string.IsNullOrEmpty(name.Name))
                throw new ArgumentException("AssemblyName.Name cannot be null or an empty string.");
            this.access = access;
            this.folder = folder ?? "";
            if (attributes != null) Annotations.Attributes.AddRange(attributes);
            var writer = new ImageWriter(this, name.Name);
            writer.WriteManifest();
            writer.WriteTypes(new List<TypeBuilder>());
            Loaded = RuntimeAssembly.FromId(
                Emitter.DefineAssembly(writer.Finish(PEFileKinds.Dll, null), writer.References));
        }

        public static AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access) =>
            new AssemblyBuilder(name, access, null, null);

        public static AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access,
            IEnumerable<CustomAttributeBuilder> assemblyAttributes) =>
            new AssemblyBuilder(name, access, null, assemblyAttributes);

        public ModuleBuilder DefineDynamicModule(string name, bool emitSymbolInfo) => DefineDynamicModule(name);
        public ModuleBuilder DefineDynamicModule(string name, string fileName) => DefineDynamicModule(name);

        public ModuleBuilder DefineDynamicModule(string name, string fileName, bool emitSymbolInfo) =>
            DefineDynamicModule(name);

        public ModuleBuilder GetDynamicModule(string name) => module?.ScopeName == name ? module : null;

        public ModuleBuilder DefineDynamicModule(string name)
        {
            if (module != null) throw new NotSupportedException("A dynamic assembly can have only one module.");
            return module = new ModuleBuilder(this, Unfinished.Name(name));
        }

        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);

        public void SetEntryPoint(MethodInfo entryMethod) => SetEntryPoint(entryMethod, PEFileKinds.ConsoleApplication);

        public void SetEntryPoint(MethodInfo entryMethod, PEFileKinds fileKind)
        {
            entryPoint = Unfinished.Required(entryMethod, nameof(entryMethod));
            kind = fileKind;
        }

        public void Save(string assemblyFileName)
        {
            if (Path.GetFileName(Unfinished.Name(assemblyFileName)) != assemblyFileName)
                throw new ArgumentException("The filename must not include a path specification.",
                    nameof(assemblyFileName));
            if ((access & AssemblyBuilderAccess.Save) == 0)
                throw new InvalidOperationException("Cannot save a transient assembly.");
            if (Identity.KeyPair != null)
                throw new NotSupportedException("A dynamic assembly cannot be signed as it is saved; give it the "
                    + "public key, and sign it with sn -R.");
            List<TypeBuilder> types = module?.Types ?? new List<TypeBuilder>();
            TypeBuilder unfinished = types.Find(type => !type.IsCreated());
            if (unfinished != null)
                throw new NotSupportedException("Type '" + unfinished.FullName + "' was not completed.");

            var writer = new ImageWriter(this, assemblyFileName);
            writer.WriteManifest();
            writer.WriteTypes(types);
            if (module != null) writer.Annotate(module.MetadataToken, module.Annotations);
            string path = Path.GetFullPath(Path.Combine(folder, assemblyFileName));
            Emitter.Save(Security.Demands.File(path, Security.Permissions.FileIOPermissionAccess.Write),
                writer.Finish(kind, entryPoint));
        }

        public override string FullName => Loaded.FullName;
        public override bool IsDynamic => true;
        public override string Location { get { throw Unfinished.Member(); } }
        public override MethodInfo EntryPoint => entryPoint;
        public override Module ManifestModule => module ?? Loaded.ManifestModule;
        public override AssemblyName GetName(bool copiedName) => Loaded.GetName();
        public override Module[] GetModules(bool getResourceModules) => new[] { ManifestModule };

        public override Type GetType(string name, bool throwOnError, bool ignoreCase) =>
            Loaded.GetType(name, throwOnError, ignoreCase);

        public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            Loaded.GetCustomAttributes(attributeType, inherit);

        public override bool IsDefined(Type attributeType, bool inherit) => Loaded.IsDefined(attributeType, inherit);
    }

    public class ModuleBuilder : Module
    {
        internal const string GlobalTypeName = "<Module>";

        internal readonly Annotations Annotations = new Annotations();
        internal readonly List<TypeBuilder> Types = new List<TypeBuilder>();

        readonly Dictionary<string, TypeBuilder> byName = new Dictionary<string, TypeBuilder>();
        readonly AssemblyBuilder assembly;
        readonly string name;

        internal ModuleBuilder(AssemblyBuilder assembly, string name)
        {
            this.assembly = assembly;
            this.name = name;
        }

        internal void Add(TypeBuilder type)
        {
            lock (Types)
            {
                if (byName.ContainsKey(type.FullName))
                    throw new ArgumentException("Duplicate type name within an assembly.");
                byName.Add(type.FullName, type);
                Types.Insert(type.IsGlobal ? 0 : Types.Count, type);
            }
        }

        internal Type Load(TypeBuilder type)
        {
            var writer = new ImageWriter(assembly, name);
            writer.WriteTypes(new List<TypeBuilder> { type });
            byte[] image = writer.Finish(PEFileKinds.Dll, null);
            return RuntimeType.FromId(
                Emitter.DefineType(assembly.Loaded.Id, image, writer.References, type.DeclaringType?.FullName));
        }

        TypeBuilder GlobalType => Types.Count > 0 && Types[0].IsGlobal ? Types[0] : DefineType(GlobalTypeName);
        internal override Type Globals => GlobalType;

        public TypeBuilder DefineType(string name) => DefineType(name, TypeAttributes.NotPublic);
        public TypeBuilder DefineType(string name, TypeAttributes attr) => DefineType(name, attr, null);

        public TypeBuilder DefineType(string name, TypeAttributes attr, Type parent) =>
            DefineType(name, attr, parent, null);

        public TypeBuilder DefineType(string name, TypeAttributes attr, Type parent, Type[] interfaces) =>
            new TypeBuilder(this, null, name, attr, parent, interfaces, 0, 0);

        public TypeBuilder DefineType(string name, TypeAttributes attr, Type parent, int typesize) =>
            DefineType(name, attr, parent, PackingSize.Unspecified, typesize);

        public TypeBuilder DefineType(string name, TypeAttributes attr, Type parent, PackingSize packsize) =>
            DefineType(name, attr, parent, packsize, 0);

        public TypeBuilder DefineType(string name, TypeAttributes attr, Type parent, PackingSize packingSize,
            int typesize) => new TypeBuilder(this, null, name, attr, parent, null, packingSize, typesize);

        public EnumBuilder DefineEnum(string name, TypeAttributes visibility, Type underlyingType) =>
            new EnumBuilder(DefineType(name, visibility | TypeAttributes.Sealed, typeof(Enum)), underlyingType);

        public MethodBuilder DefineGlobalMethod(string name, MethodAttributes attributes, Type returnType,
            Type[] parameterTypes)
        {
            if ((attributes & MethodAttributes.Static) == 0)
                throw new ArgumentException("Global members must be static.");
            return GlobalType.DefineMethod(name, attributes, returnType, parameterTypes);
        }

        public void CreateGlobalFunctions() => GlobalType.CreateType();
        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);

        public override Assembly Assembly => assembly;
        public override string ScopeName => name;
        public override string FullyQualifiedName => name;

        public override Type[] GetTypes() =>
            Types.FindAll(type => !type.IsGlobal).ConvertAll(type => type.UnderlyingSystemType).ToArray();

        public override Type GetType(string className, bool throwOnError, bool ignoreCase)
        {
            TypeBuilder type;
            lock (Types) byName.TryGetValue(Type.Required(className), out type);
            return type?.UnderlyingSystemType ?? assembly.GetType(className, throwOnError, ignoreCase);
        }
    }
}
