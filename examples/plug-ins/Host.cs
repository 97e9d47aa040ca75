using System;
using System.Linq;

public interface IPlugIn
{
    string Work();
}

/// <summary>Runs a plug-in in a domain of its own. Unloading that frees its code and its static fields.</summary>
static class Host
{
    static void Main()
    {
        for (int round = 1; round <= 2; round++)
        {
            var domain = AppDomain.CreateDomain("plug-in " + round);
            var plugIn = (IPlugIn)domain.CreateInstanceAndUnwrap("Counter", "Counter");
            Console.WriteLine(plugIn.Work());
            Console.WriteLine(plugIn.Work());
            AppDomain.Unload(domain);
        }
        bool loaded = AppDomain.CurrentDomain.GetAssemblies().Any(assembly => assembly.GetName().Name == "Counter");
        Console.WriteLine("Loaded in the host: " + loaded);
    }
}
