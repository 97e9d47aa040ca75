using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Reflection;

namespace System.Resources
{
    /// <summary>
    /// Looks a resource up in the satellite of a culture, then of its parents, then in the main assembly.
    /// </summary>
    [Serializable]
    public class ResourceManager
    {
        public static readonly int MagicNumber = unchecked((int)0xBEEFCACE);
        public static readonly int HeaderVersionNumber = 1;

        protected string BaseNameField;
        protected Assembly MainAssembly;

        // By culture name. Null records that the culture has no resources of its own.
        [NonSerialized] readonly Dictionary<string, ResourceSet> sets = new Dictionary<string, ResourceSet>();
        readonly string folder;

        protected ResourceManager() { }

        public ResourceManager(string baseName, Assembly assembly)
        {
            if (baseName == null || assembly == null)
                throw new ArgumentNullException(baseName == null ? nameof(baseName) : nameof(assembly));
            BaseNameField = baseName;
            MainAssembly = assembly;
        }

        public ResourceManager(Type resourceSource)
            : this(RuntimeType.From(resourceSource, nameof(resourceSource)).FullName, resourceSource.Assembly) { }

        ResourceManager(string baseName, string folder)
        {
            BaseNameField = baseName;
            this.folder = folder;
        }

        public static ResourceManager CreateFileBasedResourceManager(string baseName, string resourceDir,
            Type usingResourceSet)
        {
            if (baseName == null || resourceDir == null)
                throw new ArgumentNullException(baseName == null ? nameof(baseName) : nameof(resourceDir));
            if (usingResourceSet != null)
                throw new NotSupportedException("Custom resource set classes are not supported.");
            return new ResourceManager(baseName, resourceDir);
        }

        public virtual string BaseName => BaseNameField;
        public virtual bool IgnoreCase { get; set; }
        public virtual Type ResourceSetType => typeof(ResourceSet);

        public virtual string GetString(string name) => GetString(name, null);
        public virtual object GetObject(string name) => GetObject(name, null);

        public virtual string GetString(string name, CultureInfo culture) =>
            (string)Find(Type.Required(name), culture, true);

        public virtual object GetObject(string name, CultureInfo culture) => Find(Type.Required(name), culture, false);

        public UnmanagedMemoryStream GetStream(string name) => GetStream(name, null);

        public UnmanagedMemoryStream GetStream(string name, CultureInfo culture)
        {
            object value = GetObject(name, culture);
            return value == null ? null : new UnmanagedMemoryStream(value as MemoryStream
                ?? throw new InvalidOperationException("Resource '" + name + "' is not a stream; call GetObject."));
        }

        object Find(string name, CultureInfo culture, bool asString)
        {
            for (culture = culture ?? CultureInfo.CurrentUICulture; ; culture = culture.Parent)
            {
                bool last = culture.Name.Length == 0;
                ResourceSet set = InternalGetResourceSet(culture, true, last);
                object value = asString ? set?.GetString(name, IgnoreCase) : set?.GetObject(name, IgnoreCase);
                if (value != null || last) return value;
            }
        }

        public virtual ResourceSet GetResourceSet(CultureInfo culture, bool createIfNotExists, bool tryParents)
        {
            if (culture == null) throw new ArgumentNullException(nameof(culture));
            return InternalGetResourceSet(culture, createIfNotExists, tryParents);
        }

        protected virtual ResourceSet InternalGetResourceSet(CultureInfo culture, bool createIfNotExists,
            bool tryParents)
        {
            ResourceSet set;
            bool known;
            lock (sets) known = sets.TryGetValue(culture.Name, out set);
            if (!known && createIfNotExists)
            {
                Stream stream = Open(culture) ?? OpenUnderOldName(culture);
                set = stream == null ? null : new ResourceSet(stream);
                lock (sets) sets[culture.Name] = set;
            }
            if (set != null || !tryParents) return set;
            if (culture.Name.Length > 0) return InternalGetResourceSet(culture.Parent, createIfNotExists, true);
            if (!createIfNotExists) return null;
            var neutral = MainAssembly?.GetCustomAttribute<NeutralResourcesLanguageAttribute>();
            if (neutral?.Location == UltimateResourceFallbackLocation.Satellite)
                throw new MissingSatelliteAssemblyException("The satellite of \"" + MainAssembly.GetName().Name
                    + "\" for its fallback culture \"" + neutral.CultureName + "\" cannot be loaded, or lacks \""
                    + GetResourceFileName(new CultureInfo(neutral.CultureName)) + "\".", neutral.CultureName);
            throw new MissingManifestResourceException("Could not find \"" + GetResourceFileName(culture) + "\" in "
                + (folder ?? "assembly \"" + MainAssembly.GetName().Name + "\"" + ListTables()) + ".");
        }

        /// <summary>The usual mistake is a base name that lacks its namespace, which the real names reveal.</summary>
        string ListTables()
        {
            string[] tables = Array.FindAll(MainAssembly.GetManifestResourceNames(), name =>
                name.EndsWith(".resources", StringComparison.OrdinalIgnoreCase));
            return tables.Length == 0 ? "" : ", which has \"" + string.Join("\", \"", tables) + "\"";
        }

        Stream OpenUnderOldName(CultureInfo culture) =>
            culture.Name == "zh-Hans" ? Open(new CultureInfo("zh-CHS"))
            : culture.Name == "zh-Hant" ? Open(new CultureInfo("zh-CHT")) : null;

        Stream Open(CultureInfo culture)
        {
            if (folder != null)
            {
                string path = Path.Combine(folder, GetResourceFileName(culture));
                return File.Exists(path) ? new MemoryStream(File.ReadAllBytes(path), false) : null;
            }
            var neutral = MainAssembly.GetCustomAttribute<NeutralResourcesLanguageAttribute>();
            bool inSatellite = neutral != null && neutral.Location == UltimateResourceFallbackLocation.Satellite;
            if (culture.Name.Length == 0 && inSatellite) culture = new CultureInfo(neutral.CultureName);
            else if (culture.Name.Length == 0 || !inSatellite && culture.Name == neutral?.CultureName)
                return Open(MainAssembly, CultureInfo.InvariantCulture);

            try
            {
                return Open(MainAssembly.GetSatelliteAssembly(culture, GetSatelliteContractVersion(MainAssembly)),
                    culture);
            }
            catch (Exception failure) when (failure is IOException || failure is BadImageFormatException)
            {
                return null;
            }
        }

        Stream Open(Assembly assembly, CultureInfo culture)
        {
            string wanted = GetResourceFileName(culture);
            Stream stream = assembly.GetManifestResourceStream(wanted);
            if (stream != null) return stream;
            string name = Array.Find(assembly.GetManifestResourceNames(), candidate =>
                string.Equals(candidate, wanted, StringComparison.OrdinalIgnoreCase));
            return name == null ? null : assembly.GetManifestResourceStream(name);
        }

        protected virtual string GetResourceFileName(CultureInfo culture) =>
            BaseNameField + (culture.Name.Length == 0 ? "" : "." + culture.Name) + ".resources";

        protected static Version GetSatelliteContractVersion(Assembly a)
        {
            var contract = a.GetCustomAttribute<SatelliteContractVersionAttribute>();
            return contract == null ? null : new Version(contract.Version);
        }

        public virtual void ReleaseAllResources()
        {
            lock (sets)
            {
                foreach (ResourceSet set in sets.Values) set?.Close();
                sets.Clear();
            }
        }
    }

    [Serializable]
    public enum UltimateResourceFallbackLocation { MainAssembly, Satellite }

    [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = false)]
    public sealed class NeutralResourcesLanguageAttribute : Attribute
    {
        public NeutralResourcesLanguageAttribute(string cultureName)
            : this(cultureName, UltimateResourceFallbackLocation.MainAssembly) { }

        public NeutralResourcesLanguageAttribute(string cultureName, UltimateResourceFallbackLocation location)
        {
            if (cultureName == null) throw new ArgumentNullException(nameof(cultureName));
            CultureName = cultureName;
            Location = location;
        }

        public string CultureName { get; }
        public UltimateResourceFallbackLocation Location { get; }
    }

    [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = false)]
    public sealed class SatelliteContractVersionAttribute : Attribute
    {
        public SatelliteContractVersionAttribute(string version) { Version = version; }
        public string Version { get; }
    }

    [Serializable]
    public class MissingManifestResourceException : SystemException
    {
        public MissingManifestResourceException() : base("Unable to find manifest resource.") { }
        public MissingManifestResourceException(string message) : base(message) { }
        public MissingManifestResourceException(string message, Exception inner) : base(message, inner) { }
    }

    [Serializable]
    public class MissingSatelliteAssemblyException : SystemException
    {
        public MissingSatelliteAssemblyException() : base("The satellite of the fallback culture is missing.") { }
        public MissingSatelliteAssemblyException(string message) : base(message) { }
        public MissingSatelliteAssemblyException(string message, Exception inner) : base(message, inner) { }
        public MissingSatelliteAssemblyException(string message, string cultureName) : base(message) =>
            CultureName = cultureName;

        public string CultureName { get; }
    }
}
