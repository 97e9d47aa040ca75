using System.IO;
using System.Reflection;

namespace System.Runtime.InteropServices
{
    public class RuntimeEnvironment
    {
        public static string SystemConfigurationFile => Metadata.MachineConfigurationFile();

        public static string GetRuntimeDirectory() =>
            Path.GetDirectoryName(typeof(object).Assembly.Location) + Path.DirectorySeparatorChar;

        public static string GetSystemVersion() => typeof(object).Assembly.ImageRuntimeVersion;
        public static bool FromGlobalAccessCache(Assembly a) => a.GlobalAssemblyCache;
    }
}
