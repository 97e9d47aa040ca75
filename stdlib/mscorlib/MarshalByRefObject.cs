namespace System
{
    [Serializable]
    public abstract class MarshalByRefObject
    {
        public virtual object InitializeLifetimeService() => null;
    }

    [Serializable]
    public abstract class ContextBoundObject : MarshalByRefObject { }
}
