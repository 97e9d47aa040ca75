namespace System
{
    [Serializable]
    public enum LoaderOptimization { NotSpecified, SingleDomain, MultiDomain, MultiDomainHost }

    [Serializable]
    public delegate void AppDomainInitializer(string[] args);

    [Serializable]
    public sealed class AppDomainSetup
    {
        public string ApplicationBase { get; set; }
        public string ApplicationName { get; set; }
        public string ConfigurationFile { get; set; }
        public string PrivateBinPath { get; set; }
        public AppDomainInitializer AppDomainInitializer { get; set; }
        public string[] AppDomainInitializerArguments { get; set; }

        // These change nothing. Files are read whole and never held open, and the library is always shared.
        public string ShadowCopyFiles { get; set; }
        public string ShadowCopyDirectories { get; set; }
        public string CachePath { get; set; }
        public LoaderOptimization LoaderOptimization { get; set; }

        internal AppDomainSetup Copy() => (AppDomainSetup)MemberwiseClone();
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class LoaderOptimizationAttribute : Attribute
    {
        public LoaderOptimizationAttribute(LoaderOptimization value) { Value = value; }
        public LoaderOptimization Value { get; }
    }
}

namespace System.Security.Policy
{
    /// <summary>A domain's grant is given when it is made, so evidence decides nothing.</summary>
    [Serializable]
    public sealed class Evidence
    {
        public Evidence() { }
        public Evidence(Evidence evidence) { }
    }

    /// <summary>Only there for the signature of <c>CreateDomain</c>.</summary>
    [Serializable]
    public sealed class StrongName
    {
        StrongName() { }
    }
}
