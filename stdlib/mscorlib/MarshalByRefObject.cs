namespace System
{
    [Serializable]
    public abstract class MarshalByRefObject
    {
        // In a proxy, what it stands for. Generated code tests this.
        [NonSerialized] internal Runtime.Remoting.RemoteObject remote;

        // In a real object that has proxies, what those refer to.
        [NonSerialized] internal Runtime.Remoting.RemoteObject identity;

        public virtual object InitializeLifetimeService() => null;
    }

    [Serializable]
    public abstract class ContextBoundObject : MarshalByRefObject { }
}
