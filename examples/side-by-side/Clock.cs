#if NEW
[assembly: System.Reflection.AssemblyVersion("2.0.0.0")]
#else
[assembly: System.Reflection.AssemblyVersion("1.0.0.0")]
#endif

public static class Clock
{
    public static string Describe() => "Clock " + typeof(Clock).Assembly.GetName().Version;
}
