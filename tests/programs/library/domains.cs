using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.Remoting;
using System.Runtime.Serialization;
using System.Threading;

[Serializable] public enum Level { Low, High }
[Serializable] public struct Spot { public int X; public string Name; public Level Level; }
[Serializable] public class Link { public Link Next; public Spot[,] Spots; }
[Serializable] public class Packed : ISerializable, IDeserializationCallback {
    public string Text, From; public bool Finished;
    public Packed() { }
    protected Packed(SerializationInfo info, StreamingContext context) { Text = info.GetString("t"); From = info.GetString("from"); }
    public void GetObjectData(SerializationInfo info, StreamingContext context) { info.AddValue("t", Text + "+"); info.AddValue("from", AppDomain.CurrentDomain.FriendlyName); }
    public void OnDeserialization(object sender) { Finished = true; }
}
[Serializable] public class Refusal : Exception {
    public int Code;
    public Refusal(int code, Exception inner) : base("refused", inner) { Code = code; }
    protected Refusal(SerializationInfo info, StreamingContext context) : base(info, context) { Code = info.GetInt32("code"); }
    public override void GetObjectData(SerializationInfo info, StreamingContext context) { base.GetObjectData(info, context); info.AddValue("code", Code); }
}
public interface INamed { string Name { get; } }
public abstract class Base : MarshalByRefObject { public abstract string Where(); }
public sealed class Worker : Base, INamed {
    public event Action<string> Said;
    public Spot Spot;
    public string Name { get { return "worker of " + Where(); } }
    public override string Where() { return AppDomain.CurrentDomain.FriendlyName; }
    public override string ToString() { return "remote " + Where(); }
    public T Echo<T>(T value) { return value; }
    public int Length(Link link) { int n = 0; for (; link != null; link = link.Next) n++; return n; }
    public void Say(string text) { if (Said != null) Said(text); }
    public void Fail() { throw new Refusal(7, new ArgumentNullException("cause")); }
    public Stream Open() { return new MemoryStream(new byte[] { 1, 2, 3 }); }
    public void Idle() { new Thread(() => { try { Thread.Sleep(Timeout.Infinite); } finally { Console.WriteLine("thread driven out"); } }).Start(); Thread.Sleep(100); }
    static Last last; public void Keep() { last = new Last(); }
}
class Last { ~Last() { Console.WriteLine("finalized in " + AppDomain.CurrentDomain.FriendlyName); } }
public class Listener : MarshalByRefObject { public void Hear(string text) { Console.WriteLine(text + " heard at home: " + AppDomain.CurrentDomain.IsDefaultAppDomain()); } }

class Program {
    static void W(params object[] o) { Console.WriteLine(string.Join(" | ", o)); }
    static void Main() {
        AppDomain other = AppDomain.CreateDomain("other");
        var worker = (Worker)other.CreateInstanceAndUnwrap(typeof(Worker).Assembly.FullName, "Worker");
        Func<string> where = worker.Where, name = () => ((INamed)worker).Name;
        W(worker.Where(), name(), worker, where(), where.Method.Name, worker is INamed, worker.GetType(), typeof(Worker).GetMethod("Length").Invoke(worker, new object[] { new Link() }));
        W(other.FriendlyName, other.IsDefaultAppDomain(), other.Id != AppDomain.CurrentDomain.Id, ReferenceEquals(worker.Echo(worker), worker));

        worker.Spot = new Spot { X = 4, Name = "four", Level = Level.High };
        Spot spot = worker.Spot;
        W(spot.X, spot.Name, spot.Level, worker.Echo(Level.High), worker.Echo<int?>(null) == null, worker.Echo(typeof(List<Spot>)) == typeof(List<Spot>), worker.Echo(1.5m));
        var grid = new Link { Spots = new Spot[2, 2] };
        grid.Spots[1, 0] = spot;
        Link chain = null;
        for (int i = 0; i < 2000; i++) chain = new Link { Next = chain };
        var byType = worker.Echo(new Dictionary<Type, Link> { { typeof(Spot), grid } });
        var byObject = worker.Echo(new KeyValuePair<Link, Dictionary<Link, int>>(grid, new Dictionary<Link, int> { { grid, 9 } }));
        W(byType[typeof(Spot)].Spots[1, 0].Name, byObject.Value[byObject.Key], worker.Length(chain));
        Packed packed = worker.Echo(new Packed { Text = "t" });
        W(packed.Text, packed.From, packed.Finished);

        try { worker.Fail(); } catch (Refusal e) { W(e.Code, e.Message, ((ArgumentNullException)e.InnerException).ParamName, e.StackTrace.Contains("Fail")); }
        var listener = new Listener();
        worker.Said += listener.Hear; worker.Say("one");
        worker.Said -= listener.Hear; worker.Say("two");
        using (Stream stream = worker.Open()) W(RemotingServices.IsTransparentProxy(stream), stream.Length, stream.ReadByte());

        // Hot code must not guess its way past a proxy.
        int total = 0;
        foreach (Base each in new Base[] { new Worker(), worker })
            for (int i = 0; i < 3000; i++) total += each.Where() == "other" ? 1 : 0;
        W(total);

        worker.Idle(); worker.Keep();
        AppDomain.Unload(other);
        try { worker.Where(); } catch (AppDomainUnloadedException) { W("unloaded"); }
    }
}
