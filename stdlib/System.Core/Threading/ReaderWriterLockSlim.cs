using System.Collections.Generic;

namespace System.Threading
{
    public enum LockRecursionPolicy { NoRecursion, SupportsRecursion }

    public class ReaderWriterLockSlim : IDisposable
    {
        // How many times each thread holds the read lock. This is also the lock on the other fields.
        private readonly Dictionary<Thread, int> readers = new Dictionary<Thread, int>();
        private Thread writer, upgrader;
        private int writes, upgrades;

        public ReaderWriterLockSlim() { }
        public ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) => RecursionPolicy = recursionPolicy;

        public LockRecursionPolicy RecursionPolicy { get; }
        public int CurrentReadCount => readers.Count;
        public int WaitingWriteCount { get; private set; }
        public bool IsWriteLockHeld => writer == Self;
        public bool IsUpgradeableReadLockHeld => upgrader == Self;

        public bool IsReadLockHeld
        {
            get
            {
                lock (readers) return readers.ContainsKey(Self);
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
                bool again = CheckRecursion(IsReadLockHeld || IsWriteLockHeld);
                if (!again && !IsUpgradeableReadLockHeld
                    && !Await(() => writer == null && WaitingWriteCount == 0, millisecondsTimeout)) return false;
                readers.TryGetValue(Self, out int count);
                readers[Self] = count + 1;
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
                        writer == null && (upgrader ?? Self) == Self && readers.Count == (IsReadLockHeld ? 1 : 0),
                        millisecondsTimeout)) return false;
                }
                finally
                {
                    WaitingWriteCount--;
                    Monitor.PulseAll(readers);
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
                Release(IsReadLockHeld);
                if (--readers[Self] == 0) readers.Remove(Self);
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

        private bool Await(Func<bool> condition, int timeout) =>
            CancellationToken.None.WaitUntil(readers, condition, timeout);
        private bool CheckRecursion(bool held) =>
            held && RecursionPolicy == LockRecursionPolicy.NoRecursion ? throw new LockRecursionException() : held;

        /// A plain reader may never ask for more, since two of them would wait for each other.
        private bool Reenters(bool held) =>
            !held && IsReadLockHeld && !IsUpgradeableReadLockHeld ? throw new LockRecursionException()
            : CheckRecursion(held);

        private void Release(bool held)
        {
            if (!held) throw new SynchronizationLockException("The lock is being released without being held.");
            Monitor.PulseAll(readers);
        }
    }
}
