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

        public string PrivateBinPathProbe { get; set; }
        public bool DisallowApplicationBaseProbing { get; set; }
        public bool DisallowBindingRedirects { get; set; }
        public bool DisallowCodeDownload { get; set; }
        public bool DisallowPublisherPolicy { get; set; }
        public string ShadowCopyFiles { get; set; }
        public string ShadowCopyDirectories { get; set; }
        public string CachePath { get; set; }
        public string DynamicBase { get; set; }
        public string LicenseFile { get; set; }
        public string TargetFrameworkName { get; set; }

        /// <summary>The library is always shared, and nothing else ever is.</summary>
        public LoaderOptimization LoaderOptimization { get; set; }

        /// <summary>What binding may not do, as the bits that the runtime takes.</summary>
        internal int Disallowed =>
            (DisallowBindingRedirects ? 1 : 0) | (DisallowPublisherPolicy ? 2 : 0) | (DisallowCodeDownload ? 4 : 0)
            | (DisallowApplicationBaseProbing ? 8 | 16 : 0) | (PrivateBinPathProbe != null ? 8 : 0);

        internal AppDomainSetup Copy() => (AppDomainSetup)MemberwiseClone();
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class LoaderOptimizationAttribute : Attribute
    {
        public LoaderOptimizationAttribute(LoaderOptimization value) { Value = value; }
        public LoaderOptimization Value { get; }
    }
}
