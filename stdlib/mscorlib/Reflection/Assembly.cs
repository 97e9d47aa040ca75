using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Runtime.CompilerServices;

namespace System.Reflection
{
    [Serializable]
    public abstract partial class Assembly : ICustomAttributeProvider
    {
        protected Assembly() { }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Assembly GetExecutingAssembly() => RuntimeAssembly.OfCaller();

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Assembly GetCallingAssembly() =>
            RuntimeAssembly.OfMethod(Metadata.Caller(2)) ?? RuntimeAssembly.OfCaller();

        public static Assembly GetEntryAssembly() => RuntimeAssembly.FromId(Metadata.EntryAssembly());
        public static Assembly GetAssembly(Type type) => RuntimeType.From(type).Assembly;

        public static string CreateQualifiedName(string assemblyName, string typeName) =>
            typeName + ", " + assemblyName;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Assembly Load(string assemblyString) =>
            RuntimeAssembly.Load(assemblyString, RuntimeAssembly.OfCaller());

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Assembly Load(AssemblyName assemblyRef)
        {
            if (assemblyRef == null) throw new ArgumentNullException(nameof(assemblyRef));
            if (assemblyRef.Name == null && assemblyRef.CodeBase != null) return LoadFrom(assemblyRef.CodeBase);
            try { return RuntimeAssembly.Load(assemblyRef.FullName, RuntimeAssembly.OfCaller()); }
            catch (FileNotFoundException) when (assemblyRef.CodeBase != null) { return LoadFrom(assemblyRef.CodeBase); }
        }

        public static Assembly Load(byte[] rawAssembly)
        {
            if (rawAssembly == null) throw new ArgumentNullException(nameof(rawAssembly));
            Security.Demands.NewCode();
            return RuntimeAssembly.FromId(Metadata.LoadImage(rawAssembly));
        }

        public static Assembly Load(byte[] rawAssembly, byte[] rawSymbolStore) => Load(rawAssembly);

        public static Assembly LoadFrom(string assemblyFile)
        {
            if (assemblyFile == null) throw new ArgumentNullException(nameof(assemblyFile));
            assemblyFile = RuntimeAssembly.PathInUrl(assemblyFile) ?? assemblyFile;
            bool isAddress = assemblyFile.Contains("://") && !Path.IsPathRooted(assemblyFile);
            if (!isAddress) assemblyFile = Path.GetFullPath(assemblyFile);
            Security.Demands.Load(assemblyFile);
            return RuntimeAssembly.FromId(Metadata.LoadFrom(assemblyFile));
        }

        public static Assembly UnsafeLoadFrom(string assemblyFile) => LoadFrom(assemblyFile);

        public static Assembly LoadFile(string path)
        {
            if (path == null) throw new ArgumentNullException(nameof(path));
            if (!Path.IsPathRooted(path)) throw new ArgumentException("Absolute path information is required.");
            Security.Demands.Load(Path.GetFullPath(path));
            return RuntimeAssembly.FromId(Metadata.LoadFile(Path.GetFullPath(path)));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Assembly LoadWithPartialName(string partialName)
        {
            if (partialName == null) throw new ArgumentNullException(nameof(partialName));
            string name = new AssemblyName(partialName).FullName;
            try { return RuntimeAssembly.FromId(RuntimeAssembly.LoadPartial(name, RuntimeAssembly.OfCaller().Id)); }
            catch (FileNotFoundException) { return null; }
        }

        public virtual string FullName { get { throw MemberInfo.NotOverridden(); } }
        public virtual string Location { get { throw MemberInfo.NotOverridden(); } }
        public virtual string CodeBase { get { throw MemberInfo.NotOverridden(); } }
        public virtual string ImageRuntimeVersion { get { throw MemberInfo.NotOverridden(); } }
        public virtual MethodInfo EntryPoint { get { throw MemberInfo.NotOverridden(); } }
        public virtual Module ManifestModule { get { throw MemberInfo.NotOverridden(); } }
        public virtual bool GlobalAssemblyCache => false;
        public virtual bool ReflectionOnly => false;
        public virtual bool IsDynamic => false;
        public virtual Security.Policy.Evidence Evidence => Security.Policy.Evidence.Of(this);
        public virtual Security.PermissionSet PermissionSet => Security.Grants.Copy(Grant);
        public bool IsFullyTrusted => Grant == null;

        Security.PermissionSet Grant =>
            this is RuntimeAssembly loaded ? Security.Grants.Of(loaded.Id) : Security.Grants.OfDomain;

        public virtual AssemblyName GetName() => GetName(false);
        public virtual AssemblyName GetName(bool copiedName) { throw MemberInfo.NotOverridden(); }
        public virtual AssemblyName[] GetReferencedAssemblies() { throw MemberInfo.NotOverridden(); }
        public virtual Assembly GetSatelliteAssembly(CultureInfo culture) => GetSatelliteAssembly(culture, null);

        public virtual Assembly GetSatelliteAssembly(CultureInfo culture, Version version)
        {
            throw MemberInfo.NotOverridden();
        }

        public virtual Module[] GetModules(bool getResourceModules) { throw MemberInfo.NotOverridden(); }
        public Module[] GetModules() => GetModules(false);
        public virtual IEnumerable<Module> Modules => GetModules(true);
        public virtual Module[] GetLoadedModules(bool getResourceModules) { throw MemberInfo.NotOverridden(); }
        public Module[] GetLoadedModules() => GetLoadedModules(false);

        public virtual event ModuleResolveEventHandler ModuleResolve
        {
            add { throw MemberInfo.NotOverridden(); }
            remove { throw MemberInfo.NotOverridden(); }
        }

        public Module LoadModule(string moduleName, byte[] rawModule) => LoadModule(moduleName, rawModule, null);

        public virtual Module LoadModule(string moduleName, byte[] rawModule, byte[] rawSymbolStore)
        {
            throw MemberInfo.NotOverridden();
        }

        public virtual FileStream GetFile(string name) { throw MemberInfo.NotOverridden(); }
        public virtual FileStream[] GetFiles(bool getResourceModules) { throw MemberInfo.NotOverridden(); }
        public virtual FileStream[] GetFiles() => GetFiles(false);
        public virtual string EscapedCodeBase => CodeBase?.Replace("%", "%25").Replace(" ", "%20").Replace("#", "%23");

        public virtual Module GetModule(string name) =>
            Array.Find(GetModules(), module =>
            string.Equals(module.ScopeName, name, StringComparison.OrdinalIgnoreCase));

        public virtual Type GetType(string name) => GetType(name, false, false);
        public virtual Type GetType(string name, bool throwOnError) => GetType(name, throwOnError, false);

        public virtual Type GetType(string name, bool throwOnError, bool ignoreCase)
        {
            throw MemberInfo.NotOverridden();
        }

        public virtual Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);
        public virtual IEnumerable<Type> ExportedTypes => GetExportedTypes();
        public virtual IEnumerable<TypeInfo> DefinedTypes => Array.ConvertAll(GetTypes(), type => type.GetTypeInfo());

        public virtual Type[] GetTypes()
        {
            var types = new List<Type>();
            foreach (Module module in GetModules()) types.AddRange(module.GetTypes());
            return types.ToArray();
        }

        public object CreateInstance(string typeName) => CreateInstance(typeName, false);

        public object CreateInstance(string typeName, bool ignoreCase) =>
            CreateInstance(typeName, ignoreCase, BindingFlags.Default, null, null, null, null);

        public virtual object CreateInstance(string typeName, bool ignoreCase, BindingFlags bindingAttr, Binder binder,
            object[] args, CultureInfo culture, object[] activationAttributes)
        {
            Type type = GetType(typeName, false, ignoreCase);
            return type == null
                ? null : Activator.CreateInstance(type, bindingAttr, binder, args, culture, activationAttributes);
        }

        public virtual string[] GetManifestResourceNames() { throw MemberInfo.NotOverridden(); }

        public virtual ManifestResourceInfo GetManifestResourceInfo(string resourceName)
        {
            throw MemberInfo.NotOverridden();
        }

        public virtual Stream GetManifestResourceStream(string name) { throw MemberInfo.NotOverridden(); }

        public virtual Stream GetManifestResourceStream(Type type, string name) =>
            GetManifestResourceStream(type?.Namespace == null ? name : type.Namespace + "." + name);

        public virtual IList<CustomAttributeData> GetCustomAttributesData() => Reflection.CustomAttributes.DataOf(this);
        public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

        public override string ToString() => FullName;
    }

    [Serializable] public delegate Module ModuleResolveEventHandler(object sender, ResolveEventArgs e);

    public class ManifestResourceInfo
    {
        public ManifestResourceInfo(Assembly containingAssembly, string containingFileName,
            ResourceLocation resourceLocation)
        {
            ReferencedAssembly = containingAssembly;
            FileName = containingFileName;
            ResourceLocation = resourceLocation;
        }

        public virtual Assembly ReferencedAssembly { get; }
        public virtual string FileName { get; }
        public virtual ResourceLocation ResourceLocation { get; }
    }

    internal sealed class RuntimeAssembly : Assembly
    {
        internal const string FileScheme = "file://";
        static readonly IdTable<RuntimeAssembly> known = new IdTable<RuntimeAssembly>(id => new RuntimeAssembly(id));

        internal readonly int Id;
        string fullName;

        RuntimeAssembly(int id) { Id = id; }

        [MethodImpl(MethodImplOptions.InternalCall)] internal static extern int LoadPartial(string name, int requester);
        [MethodImpl(MethodImplOptions.InternalCall)] internal static extern int Architecture(int assembly);
        [MethodImpl(MethodImplOptions.InternalCall)] internal static extern int ImageArchitecture(byte[] image);

        /// <summary>Null unless it is a <c>file:</c> URL.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)] internal static extern string PathInUrl(string address);

        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern int AddModule(int assembly, string name, byte[] image);

        internal static RuntimeAssembly FromId(int id) => IsPassing(id) ? new RuntimeAssembly(id) : known[id];

        /// <summary>Whether the assembly is of another domain, whose ids must not be remembered.</summary>
        internal static bool IsPassing(int id) =>
            id != 0 && Runtime.Remoting.Neighbour.IsPassing(Runtime.Remoting.Domains.OfAssembly(id));

        internal static RuntimeAssembly OfMethod(int method) =>
            method == 0 ? null : FromId(Metadata.ModuleAssembly(Metadata.TypeModule(Metadata.MethodOwner(method))));

        /// <summary>The assembly of whoever called the method that asks.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        internal static RuntimeAssembly OfCaller() =>
            OfMethod(Metadata.Caller(2)) ?? (RuntimeAssembly)typeof(object).Assembly;

        internal static RuntimeAssembly Load(string assemblyString, RuntimeAssembly requester)
        {
            if (assemblyString == null) throw new ArgumentNullException(nameof(assemblyString));
            return FromId(Metadata.Load(new AssemblyName(assemblyString).FullName, requester.Id));
        }

        public override string FullName => fullName ?? (fullName = Metadata.AssemblyDisplayName(Id));
        string OriginalFile => Metadata.AssemblyLocation(Id);

        public override string Location => AppDomain.ShadowCopyOf(Id, OriginalFile) ?? OriginalFile ?? "";
        public override string CodeBase => OriginalFile == null ? null : FileScheme + OriginalFile;
        public override string ImageRuntimeVersion => Metadata.RuntimeVersion(Metadata.ManifestModule(Id));
        public override bool IsDynamic => Emit.Emitter.IsDynamic(Id);
        public override bool GlobalAssemblyCache => Metadata.IsInGlobalCache(Id);
        public override MethodInfo EntryPoint => RuntimeMethod.FromId(Metadata.EntryPoint(Id)) as MethodInfo;
        public override Module ManifestModule => RuntimeModule.FromId(Metadata.ManifestModule(Id));

        public override Module[] GetModules(bool getResourceModules) =>
            Array.ConvertAll<int, Module>(Metadata.Modules(Id), RuntimeModule.FromId);

        public override Module[] GetLoadedModules(bool getResourceModules) =>
            Array.ConvertAll<int, Module>(Metadata.OpenedModules(Id), RuntimeModule.FromId);

        public override event ModuleResolveEventHandler ModuleResolve;

        internal void ResolveModule(string name)
        {
            foreach (ModuleResolveEventHandler handler in ModuleResolve?.GetInvocationList() ?? new Delegate[0])
                if (handler(this, new ResolveEventArgs(name, this)) != null) return;
        }

        public override Module LoadModule(string moduleName, byte[] rawModule, byte[] rawSymbolStore)
        {
            if (moduleName == null || rawModule == null)
                throw new ArgumentNullException(moduleName == null ? nameof(moduleName) : nameof(rawModule));
            // The code gets this assembly's rights, and a manifest without a strong name may list no hash.
            if (Security.Grants.AnyIsPartial) Security.StackWalk.Check(null);
            return RuntimeModule.FromId(AddModule(Id, moduleName, rawModule));
        }

        public override FileStream[] GetFiles(bool getResourceModules) =>
            Paths(getResourceModules).ConvertAll(File.OpenRead).ToArray();

        public override FileStream GetFile(string name)
        {
            Type.Required(name);
            string found =
                Paths(true).Find(path => Path.GetFileName(path).Equals(name, StringComparison.OrdinalIgnoreCase));
            return found == null ? null : File.OpenRead(found);
        }

        List<string> Paths(bool withResources)
        {
            string manifest = Location;
            if (manifest.Length == 0) throw new FileNotFoundException("The assembly was not loaded from a file.");
            var paths = new List<string> { manifest };
            foreach (string name in Metadata.FileNames(Id, withResources))
                paths.Add(Path.Combine(Path.GetDirectoryName(manifest), name));
            return paths;
        }

        public override AssemblyName GetName(bool copiedName) =>
            new AssemblyName(FullName, Metadata.AssemblyPublicKey(Id), Architecture(Id), this);

        public override AssemblyName[] GetReferencedAssemblies() =>
            Array.ConvertAll(Metadata.AssemblyReferences(Id), name => new AssemblyName(name));

        public override Type GetType(string name, bool throwOnError, bool ignoreCase) =>
            TypeNameParser.Find(Type.Required(name), this, false, throwOnError, ignoreCase);

        /// <summary>The top-level type with this dotted name, or null.</summary>
        internal Type FindType(string name, bool ignoreCase)
        {
            int dot = name.LastIndexOf('.');
            Type type = RuntimeType.FromId(
                Metadata.FindType(Id, dot < 0 ? "" : name.Substring(0, dot), name.Substring(dot + 1)));
            if (type != null || !ignoreCase) return type;
            return Array.Find(GetTypes(), candidate =>
                string.Equals(candidate.FullName, name, StringComparison.OrdinalIgnoreCase));
        }

        public override Assembly GetSatelliteAssembly(CultureInfo culture, Version version)
        {
            if (culture == null) throw new ArgumentNullException(nameof(culture));
            AssemblyName name = GetName();
            name.Name += ".resources";
            name.CultureName = culture.Name;
            name.Version = version ?? name.Version;
            return Load(name.FullName, this);
        }

        public override string[] GetManifestResourceNames() => Metadata.ResourceNames(Id);

        public override Stream GetManifestResourceStream(string name)
        {
            byte[] data = Metadata.ResourceData(Id, Type.Required(name));
            if (data == null && AppDomain.ResolveResource(name, this) is RuntimeAssembly holder)
                data = Metadata.ResourceData(holder.Id, name);
            return data == null ? null : new MemoryStream(data, false);
        }

        public override ManifestResourceInfo GetManifestResourceInfo(string resourceName)
        {
            if (Array.IndexOf(GetManifestResourceNames(), Type.Required(resourceName)) < 0) return null;
            string file = Metadata.ResourceFile(Id, resourceName);
            return new ManifestResourceInfo(null, file,
                file == null ? ResourceLocation.Embedded | ResourceLocation.ContainedInManifestFile : 0);
        }
    }
}
