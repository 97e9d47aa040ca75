using System.Runtime.InteropServices;
using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class WeakReference : ISerializable
    {
        private GCHandle handle;
        private readonly bool tracks;

        public WeakReference(object target) : this(target, false) { }

        public WeakReference(object target, bool trackResurrection)
        {
            handle = GCHandle.Alloc(target, trackResurrection ? GCHandleType.WeakTrackResurrection : GCHandleType.Weak);
            tracks = trackResurrection;
        }

        protected WeakReference(SerializationInfo info, StreamingContext context)
            : this(info.GetValue("TrackedObject", typeof(object)), info.GetBoolean("TrackResurrection")) { }

        public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
        {
            (info ?? throw Error.Null("info")).AddValue("TrackedObject", Target);
            info.AddValue("TrackResurrection", tracks);
        }

        ~WeakReference()
        {
            if (handle.IsAllocated) handle.Free();
        }

        public virtual bool IsAlive => Target != null;
        public virtual bool TrackResurrection => tracks;

        public virtual object Target
        {
            get
            {
                object target = handle.IsAllocated ? handle.Target : null;
                GC.KeepAlive(this);
                return target;
            }
            set
            {
                handle.Target = value;
                GC.KeepAlive(this);
            }
        }
    }

    [Serializable]
    public sealed class WeakReference<T> where T : class
    {
        private readonly WeakReference reference;

        public WeakReference(T target) : this(target, false) { }
        public WeakReference(T target, bool trackResurrection) =>
            reference = new WeakReference(target, trackResurrection);

        public bool TryGetTarget(out T target) => (target = (T)reference.Target) != null;
        public void SetTarget(T target) => reference.Target = target;
    }
}
