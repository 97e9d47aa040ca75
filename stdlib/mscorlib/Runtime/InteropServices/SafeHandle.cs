using System.Runtime.ConstrainedExecution;
using System.Threading;

namespace System.Runtime.InteropServices
{
    public abstract class SafeHandle : CriticalFinalizerObject, IDisposable
    {
        protected IntPtr handle;
        private readonly bool ownsHandle;
        private int references = 1, disposed;
        private bool closed;

        protected SafeHandle(IntPtr invalidHandleValue, bool ownsHandle)
        {
            handle = invalidHandleValue;
            this.ownsHandle = ownsHandle;
        }

        ~SafeHandle() => Dispose(false);

        public abstract bool IsInvalid { get; }
        public bool IsClosed => closed;
        public IntPtr DangerousGetHandle() => handle;
        public void SetHandleAsInvalid() => closed = true;
        public void Close() => Dispose();

        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        public void DangerousAddRef(ref bool success)
        {
            for (int seen = references; !success; seen = references)
            {
                if (seen == 0 || closed) throw Error.Disposed("Safe handle has been closed");
                success = Interlocked.CompareExchange(ref references, seen + 1, seen) == seen;
            }
        }

        public void DangerousRelease()
        {
            if (Interlocked.Decrement(ref references) != 0 || closed) return;
            closed = true;
            if (ownsHandle && !IsInvalid) ReleaseHandle();
        }

        protected void SetHandle(IntPtr handle) => this.handle = handle;
        protected abstract bool ReleaseHandle();

        protected virtual void Dispose(bool disposing)
        {
            if (Interlocked.Exchange(ref disposed, 1) == 0) DangerousRelease();
        }
    }

    public struct HandleRef
    {
        public HandleRef(object wrapper, IntPtr handle)
        {
            Wrapper = wrapper;
            Handle = handle;
        }

        public object Wrapper { get; }
        public IntPtr Handle { get; }
        public static IntPtr ToIntPtr(HandleRef value) => value.Handle;
        public static explicit operator IntPtr(HandleRef value) => value.Handle;
    }
}
