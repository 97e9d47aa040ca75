using System.Collections.Generic;

namespace System.Threading
{
    public enum LockRecursionPolicy { NoRecursion, SupportsRecursion }

    public class ReaderWriterLockSlim : IDisposable
    {
        // A thread for each hold on the read lock. This is also the lock on the other fields.
        private readonly List<Thread> readers = new List<Thread>();
        private Thread writer, upgrader;
        private int writes, upgrades, sleepers;

        public ReaderWriterLockSlim() { }
        public ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) => RecursionPolicy = recursionPolicy;

        public LockRecursionPolicy RecursionPolicy { get; }
        public int CurrentReadCount
        {
            get
            {
                lock (readers) return new HashSet<Thread>(readers).Count;
            }
        }
        public int WaitingWriteCount { get; private set; }
        public bool IsWriteLockHeld => writer == Self;
        public bool IsUpgradeableReadLockHeld => upgrader == Self;

        public bool IsReadLockHeld
        {
            get
            {
                lock (readers) return readers.Contains(Self);
            }
        }

        private static Thread Self => Thread.CurrentThread;

        public void EnterReadLock() => TryEnterReadLock(Timeout.Infinite);
        public bool TryEnterReadLock(TimeSpan timeout) => TryEnterReadLock(Deadline.Milliseconds(timeout));
        public void EnterWriteLock() => TryEnterWriteLock(Timeout.Infinite);
        public bool TryEnterWriteLock(TimeSpan timeout) => TryEnterWriteLock(Deadline.Milliseconds(timeout));
        public void EnterUpgradeableReadLock() => TryEnterUpgradeableReadLock(Timeout.Infinite);
        public bool TryEnterUpgradeableReadLock(TimeSpan timeout) =>
            TryEnterUpgradeableReadLock(Deadline.Milliseconds(timeout));

        public bool TryEnterReadLock(int millisecondsTimeout)
        {
            lock (readers)
            {
                Thread self = Self;
                bool again = CheckRecursion(readers.Contains(self) || writer == self);
                if (!again && upgrader != self && !AdmitsReaders() && !Await(AdmitsReaders, millisecondsTimeout))
                    return false;
                readers.Add(self);
                return true;
            }
        }

        public bool TryEnterUpgradeableReadLock(int millisecondsTimeout)
        {
            lock (readers)
            {
                if (!Reenters(IsUpgradeableReadLockHeld || IsWriteLockHeld)
                    && !Await(() => writer == null && upgrader == null, millisecondsTimeout)) return false;
                upgrader = Self;
                upgrades++;
                return true;
            }
        }

        public bool TryEnterWriteLock(int millisecondsTimeout)
        {
            lock (readers)
            {
                bool again = Reenters(IsWriteLockHeld);
                WaitingWriteCount++;
                try
                {
                    if (!again
                        && !Await(() =>
                        writer == null && (upgrader ?? Self) == Self && readers.TrueForAll(reader => reader == Self),
                        millisecondsTimeout)) return false;
                }
                finally
                {
                    WaitingWriteCount--;
                    if (sleepers > 0) Monitor.PulseAll(readers);
                }
                writer = Self;
                writes++;
                return true;
            }
        }

        public void ExitReadLock()
        {
            lock (readers)
            {
                Release(readers.Remove(Self));
            }
        }

        public void ExitWriteLock()
        {
            lock (readers)
            {
                Release(IsWriteLockHeld);
                if (--writes == 0) writer = null;
            }
        }

        public void ExitUpgradeableReadLock()
        {
            lock (readers)
            {
                Release(IsUpgradeableReadLockHeld);
                if (--upgrades == 0) upgrader = null;
            }
        }

        public void Dispose() { }

        private bool AdmitsReaders() => writer == null && WaitingWriteCount == 0;

        private bool Await(Func<bool> condition, int timeout)
        {
            sleepers++;
            try { return CancellationToken.None.WaitUntil(readers, condition, timeout); }
            finally { sleepers--; }
        }
        private bool CheckRecursion(bool held) =>
            held && RecursionPolicy == LockRecursionPolicy.NoRecursion ? throw new LockRecursionException() : held;

        /// A plain reader may never ask for more, since two of them would wait for each other.
        private bool Reenters(bool held) =>
            !held && IsReadLockHeld && !IsUpgradeableReadLockHeld ? throw new LockRecursionException()
            : CheckRecursion(held);

        private void Release(bool held)
        {
            if (!held) throw new SynchronizationLockException("The lock is being released without being held.");
            if (sleepers > 0) Monitor.PulseAll(readers);
        }
    }
}
