# Unloading aborts the threads in a domain, whatever they do, after their handlers have run.

cat >app.cs <<'EOF'
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
public class Plugin : MarshalByRefObject {
    static IEnumerable<int> Forever() { while (true) yield return 1; }
    static void Start(string name, Action<Action> body) {
        var ready = new ManualResetEvent(false);
        new Thread(() => {
            try { body(() => ready.Set()); } finally { lock (left) left.Add(name); }
        }).Start();
        ready.WaitOne();
    }
    static readonly List<string> left = new List<string>();
    public void StartThreads() {
        Start("loop", ready => { ready(); while (true) { } });
        Start("library", ready => { ready(); Forever().Any(n => n == 2); });
        Start("stubborn", ready => {
            while (true) try { ready(); Thread.Sleep(-1); } catch (ThreadAbortException) { try { Thread.ResetAbort(); } catch { } }
        });
        Start("handler", ready => {
            try { } finally { ready(); for (var end = DateTime.UtcNow.AddMilliseconds(200); DateTime.UtcNow < end;) { } lock (left) left.Add("finished"); }
            Thread.Sleep(-1);
        });
    }
    ~Plugin() { left.Sort(); if (left.Count > 0) Console.WriteLine(string.Join(" ", left)); }
    public void Spin(Host host) { host.Ready(); while (true) { } }
    public void UnloadItself() { AppDomain.Unload(AppDomain.CurrentDomain); Console.WriteLine("not reached"); }
}
public class Host : MarshalByRefObject {
    static readonly ManualResetEvent ready = new ManualResetEvent(false);
    public void Ready() => ready.Set();
    static Plugin Load(out AppDomain domain) => (Plugin)(domain = AppDomain.CreateDomain("plugin")).CreateInstanceAndUnwrap("app", "Plugin");
    static void Main() {
        AppDomain domain;
        var plugin = Load(out domain);
        plugin.StartThreads();
        var visitor = new Thread(() => {
            try { plugin.Spin(new Host()); } catch (AppDomainUnloadedException) { }
            Thread.Sleep(10);
            ready.Reset();
        });
        visitor.Start();
        ready.WaitOne();
        AppDomain.Unload(domain);
        visitor.Join();
        Console.WriteLine("the visitor went on: " + !ready.WaitOne(0));
        try { Load(out domain).UnloadItself(); } catch (AppDomainUnloadedException) { Console.WriteLine("unloaded from inside"); }
    }
}
EOF
ferrule csc app.cs
expect_output ferrule run app.exe <<'EOF'
finished handler library loop stubborn
the visitor went on: True
unloaded from inside
EOF
