using System.Collections.Generic;
using System.IO;
using System.Resources;
using System.Runtime.InteropServices;

namespace System.Reflection.Emit
{
    [Serializable, Flags]
    public enum AssemblyBuilderAccess { Run = 1, Save = 2, RunAndSave = 3, ReflectionOnly = 6, RunAndCollect = 9 }

    [Serializable]
    public enum PEFileKinds { Dll = 1, ConsoleApplication, WindowApplication }

    /// <summary>
    /// Each type that is created is written as a small module of its own and loaded, and
    /// refers to its fellows by name, so they may be created in any order. Saving writes them all as one module.
    /// </summary>
    public sealed class AssemblyBuilder : Assembly
    {
        internal readonly Annotations Annotations = new Annotations();
        internal readonly AssemblyName Identity;
        internal readonly RuntimeAssembly Loaded;

        /// <summary>Of all its modules, with the global type first if there is one.</summary>
        internal readonly List<TypeBuilder> Types = new List<TypeBuilder>();
        internal readonly Dictionary<string, TypeBuilder> TypesByName = new Dictionary<string, TypeBuilder>();

        /// <summary>Each writes a resource as the assembly is saved.</summary>
        internal readonly List<Action<ImageWriter>> Resources = new List<Action<ImageWriter>>();

        readonly AssemblyBuilderAccess access;
        readonly string folder;
        readonly List<ModuleBuilder> modules = new List<ModuleBuilder>();
        MethodInfo entryPoint;
        PEFileKinds kind = PEFileKinds.Dll;

        internal AssemblyBuilder(AssemblyName name, AssemblyBuilderAccess access, string folder,
            IEnumerable<CustomAttributeBuilder> attributes)
        {
            Security.Demands.NewCode();
            Identity = (AssemblyName)Unfinished.Required(name, nameof(name)).Clone();
            if (string.IsNullOrEmpty(name.Name))
                throw new ArgumentException("AssemblyName.Name cannot be null or an empty string.");
            if (name.KeyPair != null) Identity.SetPublicKey(name.KeyPair.PublicKey);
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

        public ModuleBuilder GetDynamicModule(string name) => modules.Find(module => module.ScopeName == name);

        public ModuleBuilder DefineDynamicModule(string name)
        {
            if (GetDynamicModule(Unfinished.Name(name)) != null)
                throw new ArgumentException("Duplicate dynamic module name within an assembly.");
            modules.Add(new ModuleBuilder(this, name));
            return modules[modules.Count - 1];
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
            TypeBuilder unfinished = Types.Find(type => !type.IsCreated());
            if (unfinished != null)
                throw new NotSupportedException("Type '" + unfinished.FullName + "' was not completed.");

            var writer = new ImageWriter(this, assemblyFileName);
            writer.WriteManifest();
            writer.WriteTypes(Types);
            foreach (ModuleBuilder module in modules) writer.Annotate(module.MetadataToken, module.Annotations);
            foreach (Action<ImageWriter> write in Resources) write(writer);
            string path = Path.GetFullPath(Path.Combine(folder, assemblyFileName));
            Emitter.Save(Security.Demands.File(path, Security.Permissions.FileIOPermissionAccess.Write),
                writer.Finish(kind, entryPoint, Identity.KeyPair?.Bytes ?? Identity.GetPublicKey()));
        }

        public override string FullName => Loaded.FullName;
        public override bool IsDynamic => true;
        public override string Location { get { throw Unfinished.Member(); } }
        public override MethodInfo EntryPoint => entryPoint;
        public override Module ManifestModule => modules.Count > 0 ? modules[0] : Loaded.ManifestModule;
        public override AssemblyName GetName(bool copiedName) => Loaded.GetName();
        
        public override Module[] GetModules(bool getResourceModules) =>
            modules.Count > 0 ? modules.ConvertAll<Module>(module => module).ToArray() : new[] { ManifestModule };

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

        readonly AssemblyBuilder assembly;
        readonly string name;

        internal ModuleBuilder(AssemblyBuilder assembly, string name)
        {
            this.assembly = assembly;
            this.name = name;
        }

        List<TypeBuilder> Types => assembly.Types;

        internal void Add(TypeBuilder type)
        {
            lock (Types)
            {
                if (assembly.TypesByName.ContainsKey(type.FullName))
                    throw new ArgumentException("Duplicate type name within an assembly.");
                assembly.TypesByName.Add(type.FullName, type);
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

        public MethodBuilder DefineGlobalMethod(string name, MethodAttributes attributes,
            CallingConventions callingConvention, Type returnType, Type[] parameterTypes) =>
            DefineGlobalMethod(name, attributes, returnType, parameterTypes);

        public MethodBuilder DefinePInvokeMethod(string name, string dllName, MethodAttributes attributes,
            CallingConventions callingConvention, Type returnType, Type[] parameterTypes,
            CallingConvention nativeCallConv, CharSet nativeCharSet) =>
            DefinePInvokeMethod(name, dllName, name, attributes, callingConvention, returnType, parameterTypes,
                nativeCallConv, nativeCharSet);

        public MethodBuilder DefinePInvokeMethod(string name, string dllName, string entryName,
            MethodAttributes attributes, CallingConventions callingConvention, Type returnType, Type[] parameterTypes,
            CallingConvention nativeCallConv, CharSet nativeCharSet) =>
            GlobalType.DefinePInvokeMethod(name, dllName, entryName, attributes, callingConvention, returnType,
                parameterTypes, nativeCallConv, nativeCharSet);

        public FieldBuilder DefineInitializedData(string name, byte[] data, FieldAttributes attributes) =>
            GlobalType.DefineInitializedData(name, data, attributes);

        public FieldBuilder DefineUninitializedData(string name, int size, FieldAttributes attributes) =>
            GlobalType.DefineUninitializedData(name, size, attributes);

        /// <summary>The value type of the data fields of one size.</summary>
        internal Type BlockOf(int size) =>
            GetType("$ArrayType$" + size)
            ?? DefineType("$ArrayType$" + size,
                TypeAttributes.Public | TypeAttributes.ExplicitLayout | TypeAttributes.Sealed,
                typeof(ValueType), PackingSize.Size1, size).CreateType();

        public MethodInfo GetArrayMethod(Type arrayClass, string methodName, CallingConventions callingConvention,
            Type returnType, Type[] parameterTypes) =>
            !Unfinished.Required(arrayClass, nameof(arrayClass)).IsArray
                ? throw new ArgumentException("Must be an array type.", nameof(arrayClass))
                : new MethodBuilder(arrayClass, methodName, MethodAttributes.Public, returnType, parameterTypes);

        public void DefineManifestResource(string name, Stream stream, ResourceAttributes attribute)
        {
            Unfinished.Required(stream, nameof(stream));
            assembly.Resources.Add(writer =>
            {
                var data = new MemoryStream();
                if (stream.CanSeek) stream.Position = 0;
                stream.CopyTo(data);
                writer.WriteResource(name, attribute, data.ToArray());
            });
        }

        public IResourceWriter DefineResource(string name, string description) =>
            DefineResource(name, description, ResourceAttributes.Public);

        public IResourceWriter DefineResource(string name, string description, ResourceAttributes attribute)
        {
            var data = new MemoryStream();
            var resources = new ResourceWriter(data);
            assembly.Resources.Add(writer =>
            {
                resources.Close();
                writer.WriteResource(name, attribute, data.ToArray());
            });
            return resources;
        }

        public void CreateGlobalFunctions() => GlobalType.CreateType();
        public void SetCustomAttribute(CustomAttributeBuilder customBuilder) => Annotations.Add(customBuilder);

        public void SetCustomAttribute(ConstructorInfo con, byte[] binaryAttribute) =>
            Annotations.Add(con, binaryAttribute);

        public override Assembly Assembly => assembly;
        public override string ScopeName => name;
        public override string FullyQualifiedName => name;

        public override Type[] GetTypes() =>
            Types.FindAll(type => !type.IsGlobal && type.Module == this).ConvertAll(type => type.UnderlyingSystemType)
                .ToArray();

        public override Type GetType(string className, bool throwOnError, bool ignoreCase)
        {
            TypeBuilder type;
            lock (Types) assembly.TypesByName.TryGetValue(Type.Required(className), out type);
            return type?.UnderlyingSystemType ?? assembly.GetType(className, throwOnError, ignoreCase);
        }
    }
}
