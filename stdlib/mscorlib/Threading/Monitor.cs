using System.Runtime.CompilerServices;

namespace System.Threading
{
    /// An uncontended lock is one compare-and-swap on the object's header; the runtime handles the rest.
    public static class Monitor
    {
        public static void Enter(object obj) => Take(obj, Timeout.Infinite);
        public static void Enter(object obj, ref bool lockTaken) => TryEnter(obj, Timeout.Infinite, ref lockTaken);
        public static bool TryEnter(object obj) => Take(obj, 0);
        public static bool TryEnter(object obj, int millisecondsTimeout) =>
            Take(obj, Deadline.Checked(millisecondsTimeout));
        public static bool TryEnter(object obj, TimeSpan timeout) => Take(obj, Deadline.Milliseconds(timeout));
        public static void TryEnter(object obj, ref bool lockTaken) => TryEnter(obj, 0, ref lockTaken);
        public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) =>
            TryEnter(obj, Deadline.Milliseconds(timeout), ref lockTaken);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken)
        {
            if (lockTaken) throw Error.Argument("Argument must be initialized to false", "lockTaken");
            lockTaken = Take(obj, Deadline.Checked(millisecondsTimeout));
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Exit(object obj)
        {
            int id = Machine.LockId();
            if (Intrinsics.CompareExchange(ref Machine.SyncWord(obj ?? throw Error.Null("obj")), 0, id) != id
                && !Machine.ExitLock(obj)) throw NotOwner();
        }

        public static bool IsEntered(object obj) => Machine.OwnsLock(obj ?? throw Error.Null("obj"));
        public static void Pulse(object obj) => Machine.Pulse(Owned(obj), false);
        public static void PulseAll(object obj) => Machine.Pulse(Owned(obj), true);

        public static bool Wait(object obj) => Wait(obj, Timeout.Infinite);
        public static bool Wait(object obj, TimeSpan timeout) => Wait(obj, Deadline.Milliseconds(timeout));
        public static bool Wait(object obj, TimeSpan timeout, bool exitContext) => Wait(obj, timeout);
        public static bool Wait(object obj, int millisecondsTimeout, bool exitContext) =>
            Wait(obj, millisecondsTimeout);

        public static bool Wait(object obj, int millisecondsTimeout)
        {
            var deadline = new Deadline(millisecondsTimeout);
            Machine.JoinWaiters(Owned(obj));
            int levels = Machine.ReleaseLock(obj);
            bool pulsed;
            try
            {
                while (!Machine.WasPulsed() && deadline.Park()) { }
            }
            finally
            {
                Machine.EnterLock(obj, Timeout.Infinite, levels);
                pulsed = !Machine.LeaveWaiters(obj);
            }
            return pulsed;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool Take(object obj, int timeout) =>
            Intrinsics.CompareExchange(ref Machine.SyncWord(obj ?? throw Error.Null("obj")), Machine.LockId(), 0) == 0
            || Machine.EnterLock(obj, timeout, 1);
        private static object Owned(object obj) => IsEntered(obj) ? obj : throw NotOwner();
        private static Exception NotOwner() => new SynchronizationLockException();
    }
}
