using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.Remoting;
using System.Security;
using System.Security.Permissions;

namespace System.Threading
{
    public delegate void ThreadStart();
    public delegate void ParameterizedThreadStart(object obj);

    public enum ThreadPriority { Lowest, BelowNormal, Normal, AboveNormal, Highest }

    public enum ApartmentState { STA, MTA, Unknown }

    [Flags]
    public enum ThreadState
    {
        Running = 0, StopRequested = 1, SuspendRequested = 2, Background = 4, Unstarted = 8, Stopped = 0x10,
        WaitSleepJoin = 0x20, Suspended = 0x40, AbortRequested = 0x80, Aborted = 0x100,
    }

    public sealed class Thread
    {
        [ThreadStatic] private static Thread current;

        private readonly object gate = new object();
        private readonly int stackSize;
        private int id;
        private Delegate body;
        private object argument;
        private string name;
        private SecurityFrame creator;
        private AsyncFlow flow;
        private volatile int parkingId;
        private int interrupted;
        private volatile bool aborting;

        // The cultures to start with, which only the domain that made the thread may see.
        private CultureInfo culture, uiCulture;
        private readonly int home = Domains.Current();

        // What Abort was given, which only the domain that gave it may see.
        private object abortState;
        private int abortDomain;

        // Counted is whether this thread is now among those that keep the process alive.
        private volatile bool started, stopped, background, counted, parked;
        internal List<Mutex> OwnedMutexes;

        public Thread(ThreadStart start) : this((Delegate)start, 0) { }
        public Thread(ThreadStart start, int maxStackSize) : this((Delegate)start, maxStackSize) { }
        public Thread(ParameterizedThreadStart start) : this((Delegate)start, 0) { }
        public Thread(ParameterizedThreadStart start, int maxStackSize) : this((Delegate)start, maxStackSize) { }

        private Thread(Delegate start, int maxStackSize)
        {
            if (maxStackSize < 0) throw Error.Negative("maxStackSize");
            body = start ?? throw Error.Null("start");
            stackSize = maxStackSize;
            // The thread that makes the first other one gets number 1.
            current = CurrentThread;
            id = Machine.NewThreadNumber();
        }

        /// Stands for a thread that the runtime started.
        private Thread()
        {
            id = Machine.NewThreadNumber();
            parkingId = Machine.ParkingId();
            started = true;
        }

        public static Thread CurrentThread => current ?? (current = new Thread());

        /// A thread keeps its one object as it passes through domains.
        internal static void Adopt(Thread thread) => current = thread;

        public int ManagedThreadId => id;
        public bool IsAlive => started && !stopped;
        public bool IsThreadPoolThread { get; internal set; }
        public ThreadPriority Priority { get; set; } = ThreadPriority.Normal;
        public ThreadState ThreadState =>
            stopped ? (aborting ? ThreadState.Aborted : ThreadState.Stopped)
            : (background ? ThreadState.Background : 0) | (aborting ? ThreadState.AbortRequested : 0)
            | (!started ? ThreadState.Unstarted : parked ? ThreadState.WaitSleepJoin : 0);

        public string Name
        {
            get => name;
            set => name = name == null ? value
                : throw Error.InvalidOperation("This property has already been set and cannot be modified.");
        }

        public bool IsBackground
        {
            get => background;
            set
            {
                lock (gate)
                {
                    if (stopped) throw new ThreadStateException("Thread is dead; state cannot be accessed.");
                    background = value;
                    Recount();
                }
            }
        }

        public CultureInfo CurrentCulture
        {
            get => this == current ? CultureInfo.CurrentCulture : AtStart(culture);
            set
            {
                if (this == current) CultureInfo.CurrentCulture = value ?? throw Error.Null("value");
                else culture = ForStart(value);
            }
        }

        public CultureInfo CurrentUICulture
        {
            get => this == current ? CultureInfo.CurrentUICulture : AtStart(uiCulture);
            set
            {
                if (this == current) CultureInfo.CurrentUICulture = value ?? throw Error.Null("value");
                else uiCulture = ForStart(value);
            }
        }

        private CultureInfo AtStart(CultureInfo given) =>
            given != null && home == Domains.Current() ? given : CultureInfo.InvariantCulture;

        private CultureInfo ForStart(CultureInfo value) =>
            started ? throw Error.InvalidOperation("Once a thread has started, only it can set its cultures.")
            : value ?? throw Error.Null("value");

        public void Start() => Launch(null);
        public void Start(object parameter) =>
            Launch(body is ThreadStart
            ? throw Error.InvalidOperation(
            "The thread was created with a ThreadStart delegate that does not accept a parameter.") : parameter);
        public void Join() => Join(Timeout.Infinite);
        public bool Join(TimeSpan timeout) => Join(Deadline.Milliseconds(timeout));

        public bool Join(int millisecondsTimeout)
        {
            var deadline = new Deadline(millisecondsTimeout);
            if (!started) throw new ThreadStateException("Thread has not been started.");
            lock (gate)
                while (!stopped && deadline.Wait(gate)) { }
            return stopped;
        }

        public void Abort() => Abort(null);

        public void Abort(object stateInfo)
        {
            Demands.Flag(SecurityPermissionFlag.ControlThread);
            lock (gate)
            {
                if (stopped) return;
                aborting = true;
                abortState = stateInfo;
                abortDomain = Domains.Current();
                if (parkingId != 0) Machine.Abort(parkingId);
            }
            if (this == current) throw new ThreadAbortException();
        }

        public static void ResetAbort()
        {
            Demands.Flag(SecurityPermissionFlag.ControlThread);
            CurrentThread.ForgetAbort();
        }

        internal void ForgetAbort()
        {
            lock (gate)
            {
                if (!Machine.ResetAbort())
                    throw new ThreadStateException("Unable to reset abort because no abort was requested.");
                aborting = false;
                abortState = null;
            }
        }

        internal object AbortState => abortDomain == Domains.Current() ? abortState : null;

        public void Interrupt()
        {
            Demands.Flag(SecurityPermissionFlag.ControlThread);
            Interlocked.Exchange(ref interrupted, 1);
            Unpark();
        }

        public ApartmentState GetApartmentState() => ApartmentState.MTA;
        public bool TrySetApartmentState(ApartmentState state) => state == ApartmentState.MTA;
        public override int GetHashCode() => id;

        public static void Sleep(TimeSpan timeout) => Sleep(Deadline.Milliseconds(timeout));

        public static void Sleep(int millisecondsTimeout)
        {
            if (millisecondsTimeout == 0) Machine.YieldThread();
            for (var deadline = new Deadline(millisecondsTimeout); deadline.Park();) { }
        }

        public static bool Yield()
        {
            Machine.YieldThread();
            return true;
        }

        public static void SpinWait(int iterations) => Machine.Spin(iterations);
        public static void MemoryBarrier() => Intrinsics.Fence();
        public static AppDomain GetDomain() => AppDomain.CurrentDomain;
        public static int GetDomainID() => Domains.Current();
        public static sbyte VolatileRead(ref sbyte address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref sbyte address, sbyte value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static byte VolatileRead(ref byte address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref byte address, byte value) => Intrinsics.VolatileWrite(ref address, value);
        public static short VolatileRead(ref short address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref short address, short value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static ushort VolatileRead(ref ushort address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref ushort address, ushort value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static int VolatileRead(ref int address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref int address, int value) => Intrinsics.VolatileWrite(ref address, value);
        public static uint VolatileRead(ref uint address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref uint address, uint value) => Intrinsics.VolatileWrite(ref address, value);
        public static long VolatileRead(ref long address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref long address, long value) => Intrinsics.VolatileWrite(ref address, value);
        public static ulong VolatileRead(ref ulong address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref ulong address, ulong value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static IntPtr VolatileRead(ref IntPtr address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref IntPtr address, IntPtr value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static UIntPtr VolatileRead(ref UIntPtr address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref UIntPtr address, UIntPtr value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static float VolatileRead(ref float address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref float address, float value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static double VolatileRead(ref double address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref double address, double value) =>
            Intrinsics.VolatileWrite(ref address, value);
        public static object VolatileRead(ref object address) => Intrinsics.VolatileRead(ref address);
        public static void VolatileWrite(ref object address, object value) =>
            Intrinsics.VolatileWrite(ref address, value);

        internal void Park(int timeout)
        {
            if (timeout != 0 && Volatile.Read(ref interrupted) == 0)
            {
                parked = true;
                Machine.Park(timeout);
                parked = false;
            }
            if (Volatile.Read(ref interrupted) != 0 && Interlocked.Exchange(ref interrupted, 0) != 0)
                throw new ThreadInterruptedException();
        }

        internal void Unpark()
        {
            if (parkingId != 0) Machine.Unpark(parkingId);
        }

        /// The runtime calls this on the new thread.
        internal void Run()
        {
            current = this;
            try
            {
                lock (gate) parkingId = Machine.ParkingId();
                if (aborting) return;
                StackWalk.Frames = creator;
                AsyncFlow.Current = flow;
                if (culture != null) CultureInfo.CurrentCulture = culture;
                if (uiCulture != null) CultureInfo.CurrentUICulture = uiCulture;
                if (body is ThreadStart plain) plain();
                else ((ParameterizedThreadStart)body)(argument);
            }
            finally { Finish(); }
        }

        /// The runtime calls this instead if the thread's domain is unloading.
        private void Finish()
        {
            while (OwnedMutexes?.Count > 0) OwnedMutexes[0].Abandon();
            creator = null;
            argument = null;
            body = null;
            lock (gate)
            {
                stopped = true;
                Monitor.PulseAll(gate);
                Recount();
            }
        }

        private void Launch(object parameter)
        {
            lock (gate)
            {
                if (started) throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
                argument = parameter;
                creator = StackWalk.Capture();
                flow = AsyncFlow.Current;
                started = true;
                Recount();
            }
            Machine.StartThread(this, stackSize);
        }

        private void Recount()
        {
            bool wanted = IsAlive && !background && body != null;
            if (wanted != counted) Machine.CountForeground(wanted ? 1 : -1);
            counted = wanted;
        }
    }
}
