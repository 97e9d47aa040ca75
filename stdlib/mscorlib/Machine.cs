using System.Runtime.CompilerServices;

namespace System
{
    /// The virtual machine's own services: the heap, threads, stacks and native code. Types and methods are ids.
    internal static unsafe class Machine
    {
        // Objects.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern object Clone(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int AssignHashCode(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string Intern(string text, bool add);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern Array NewVector(int elementType, int length);
        /// The bounds are a length and a lower bound for each dimension.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern Array NewGeneralArray(int elementType,
            int rank, int* bounds);
        /// Moves whole words that may be references, with the write barrier. The ranges may overlap.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void CopyReferences(ref byte destination,
            ref byte source, long size);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void InitializeType(int type);

        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ThrowingAssembly(int[] trace);

        // The collector. A handle is the address of a reference, and its kind is a GCHandleType or 4 for dependent.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Collect(bool full);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int CollectionCount(bool full);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern long BytesInUse();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool IsOld(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void SetFinalizable(object value,
            bool finalizable);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void WaitForFinalizers();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern IntPtr NewHandle(int kind, object target);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void FreeHandle(IntPtr handle);
        public static ref object Target(IntPtr handle) => ref Intrinsics.AsRef<object>((void*)handle);
        public static ref object Dependent(IntPtr handle) => ref Intrinsics.AsRef<object>((byte*)handle + 8);

        // Threads. A new thread calls Thread.Run(). Timeouts are in milliseconds, and -1 is for ever.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void StartThread(Threading.Thread thread,
            int stackSize);
        /// The process lives while the count of foreground threads, which this changes, is above zero.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void CountForeground(int change);
        /// The next ManagedThreadId.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int NewThreadNumber();
        /// Identifies the calling thread to Unpark. Unparking a thread that has ended does nothing harmful.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ParkingId();
        /// Waits for Unpark or the timeout. An Unpark that came first counts, and it may also return for no reason.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Park(int timeout);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Unpark(int parkingId);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Abort(int parkingId);

        /// False if the thread is not being aborted. An abort that unloads a domain goes on.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool ResetAbort();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void YieldThread();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Spin(int iterations);

        // The slow paths of locks. ReleaseLock gives up every level, and returns how many there were.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool EnterLock(object value, int timeout,
            int levels);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool ExitLock(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int ReleaseLock(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool OwnsLock(object value);
        /// The queue of threads in Monitor.Wait, for the lock's owner to use. Leave says whether it was still queued.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void JoinWaiters(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool LeaveWaiters(object value);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern bool WasPulsed();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Pulse(object value, bool all);

        // Stacks. A trace is an array of code addresses, innermost first.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] CaptureTrace();
        /// A method and an IL offset for each frame, inlined ones included and stubs left out.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] ExpandTrace(int[] trace);
        /// One "   at ..." line for each frame.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string FormatTrace(int[] trace);
        /// The source file of a place in a method, or null if there is no PDB.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string SourceOf(int method, int offset,
            out int line, out int column);

        // Code.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern IntPtr FunctionPointer(int method);
        /// Zero if the address is not a method's function pointer.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int MethodOfFunction(IntPtr function);
        /// Finishes a delegate: sets its receiver, code and function.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void BindDelegate(Delegate value,
            object target, IntPtr function);
        /// Points a delegate's receiver at itself, and its code at a loop over MulticastDelegate.invocations.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void BindMulticast(Delegate value);

        // Native code.
        /// A C function that calls the delegate behind a weak handle.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern IntPtr NewCallback(int delegateType,
            IntPtr handle);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void BindNative(Delegate value,
            IntPtr function);
        /// The packing and the size that a type's metadata gives, each 0 for the default.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int[] DeclaredLayout(int type);
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int DeclaredOffset(int field);
        /// What MarshalAs says of a field (Partition II, 23.4); empty if it says nothing.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern byte[] MarshalDescriptor(int field);
        /// The C library's realloc, where a negative size frees.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void* Reallocate(void* block, long size);
        /// The value of errno when this thread's last native call returned.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern int LastNativeError();

        // The process.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string[] CommandLine();
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern string BaseDirectory();
        /// Runs AppDomain.OnProcessExit() and finalizers, then ends the process.
        [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Exit(int status);

        // The fields of a type record, as runtime/abi lays it out.
        public const int HasReferences = 1, HasFinalizer = 2, IsValueType = 4, IsVector = 8, IsGeneralArray = 16;
        public static int BaseSize(IntPtr record) => ((int*)record)[0];
        public static int ElementSize(IntPtr record) => ((int*)record)[1];
        public static int TypeId(IntPtr record) => ((int*)record)[4];
        public static int Flags(IntPtr record) => ((int*)record)[5];
        public static IntPtr ElementRecord(IntPtr record) => (IntPtr)((int*)record)[6];
        public static int Rank(IntPtr record) => ((int*)record)[7];

        // An object's lock and hash word, and what this thread writes there to take a thin lock.
        public const int SyncTag = 3 << 30, SyncHashed = 1 << 30;
        public static ref int SyncWord(object value) =>
            ref Intrinsics.As<byte, int>(ref Intrinsics.AddBytes(ref Intrinsics.ObjectData(value), -4));
        public static int LockId() => ((int*)Intrinsics.CurrentThread())[5];
    }
}
